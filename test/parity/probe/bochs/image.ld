/* The disk is an image of memory from the boot sector on. The program is at 1 MiB, clear of the BIOS. */
ENTRY(_start)
SECTIONS {
  .boot 0x7c00 : { KEEP(*(.boot)) }
  .program 0x100000 : {
    program_start = .;
    *(.text*) *(.rodata*) *(.data*) *(.got*)
    program_end = .;
  }
  .bss (NOLOAD) : { bss_start = .; *(.bss*) }
  bss_size = SIZEOF(.bss);
  program_sector = ABSOLUTE(ADDR(.program) - ADDR(.boot)) / 512;
  /DISCARD/ : { *(.eh_frame*) *(.note*) *(.comment) }
}
