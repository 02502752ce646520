/* QEMU's MPS2 boards. Input and output reach the host through semihosting. */
#pragma once

#include <stddef.h>

/* The emulator exits with what main returns, or with this after a processor fault. */
enum { BOARD_FAULT = 99 };
int main(void);

/* The emulator's standard input and output. A read is short only at the end of the input. */
size_t board_read(void *to, size_t size);
void board_write(const void *from, size_t size);
void board_print(const char *text);
