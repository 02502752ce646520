/* The boot sector. It enters 64-bit mode, enables the vector registers, loads the program from the
 * disk and calls guest_main. There are no interrupt handlers, so any fault is a
 * triple fault, which stops Bochs. */
#include "machine.h"

#define PAGE_TABLES 0x1000
#define PRESENT_WRITABLE 3
#define LARGE_PAGE 0x80
#define CR4_PAE_OSFXSR_OSXSAVE 0x40220
#define CR0_PE_MP_NE_PG 0x80000023
#define MSR_EFER 0xc0000080
#define EFER_LONG_MODE 0x100

        .section .boot, "ax"
        .code16
        .globl _start
_start: cli
        cld
        xor %eax, %eax
        mov %ax, %ds
        mov %ax, %es

        /* Three levels of tables map memory to itself, in 2 MiB pages. */
        mov $PAGE_TABLES, %di
        mov $3 * 4096 / 4, %cx
        rep stosl
        movw $PAGE_TABLES + 0x1000 + PRESENT_WRITABLE, PAGE_TABLES
        movw $PAGE_TABLES + 0x2000 + PRESENT_WRITABLE, PAGE_TABLES + 0x1000
        mov $LARGE_PAGE + PRESENT_WRITABLE, %al
        mov $PAGE_TABLES + 0x2000, %bx
1:      mov %eax, (%bx)
        add $8, %bx
        add $1 << 21, %eax
        cmp $STACK_TOP, %eax
        jb 1b

        /* Address line 20 on, so that odd megabytes exist. */
        mov $2, %al
        out %al, $0x92

        lgdt descriptor_table
        mov $PAGE_TABLES, %eax
        mov %eax, %cr3
        mov $CR4_PAE_OSFXSR_OSXSAVE, %eax
        mov %eax, %cr4
        mov $MSR_EFER, %ecx
        mov $EFER_LONG_MODE, %eax
        xor %edx, %edx
        wrmsr
        mov $CR0_PE_MP_NE_PG, %eax
        mov %eax, %cr0
        ljmp $8, $in_long_mode

        .code64
in_long_mode:
        mov $STACK_TOP, %esp

        /* XCR0 gets the register sets that the processor has and the host allows. */
        mov $13, %eax
        xor %ecx, %ecx
        cpuid
        and allowed_xcr0, %eax
        xor %ecx, %ecx
        xor %edx, %edx
        xsetbv

        mov $program_start, %edi
        mov $program_sector, %esi
2:      call disk_read
        inc %esi
        cmp $program_end, %edi
        jb 2b

        mov $bss_start, %edi
        mov $bss_size, %ecx
        xor %eax, %eax
        rep stosb
        call guest_main
        ud2

/* disk_read(to, sector) and disk_write(from, sector) move one sector of the first ATA disk, by
 * polling. disk_read keeps %esi and advances %rdi. */
        .globl disk_read, disk_write
disk_read:
        mov $0x20, %cl
        call start_transfer
        rep insl
        ret
disk_write:
        mov $0x30, %cl
        call start_transfer
        mov %rdi, %rsi
        rep outsl
        ret

/* Ports 0x1f2 to 0x1f7 take the sector count, a 28-bit address, and the command in %cl. Leaves the
 * data port in %dx and the count of words in %ecx. */
start_transfer:
        mov $0x1f2, %edx
        mov $1, %al
        out %al, %dx
        mov %esi, %eax
        or $0xe0000000, %eax
        .rept 4
        inc %edx
        out %al, %dx
        shr $8, %eax
        .endr
        inc %edx
        mov %cl, %al
        out %al, %dx
3:      in %dx, %al
        and $0x88, %al /* busy, and ready for data */
        cmp $0x08, %al
        jne 3b
        mov $0x1f0, %edx
        mov $SECTOR_SIZE / 4, %ecx
        ret

/* The unused first descriptor holds the table's own size and address. */
        .balign 8
descriptor_table:
        .word 15
        .long descriptor_table
        .word 0
        .quad 0x00209a0000000000 /* 64-bit code */

/* The host fills in these three. */
        .org SECTOR_SIZE - 14
        .globl first_request_sector, first_reply_sector
allowed_xcr0:
        .long 0
first_request_sector:
        .long 0
first_reply_sector:
        .long 0
        .word 0xaa55
