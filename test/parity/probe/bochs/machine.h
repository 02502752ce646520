/* The machine that Bochs emulates. targets/bochs.ts is the host's side. */
#pragma once

#define SECTOR_SIZE 512
#define STACK_TOP 0x800000

#ifndef __ASSEMBLER__
#include <stdint.h>

/* In boot.S. */
extern const uint32_t first_request_sector, first_reply_sector;
void disk_read(void *to, uint32_t sector);
void disk_write(const void *from, uint32_t sector);

/* In guest.c. */
void guest_main(void);
/* Prints "label value" as a line of Bochs's standard output. */
void print_number(const char *label, uint64_t value);
#endif
