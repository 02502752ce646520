/* The probe on a bare machine. Requests and replies are runs of disk sectors, since Bochs's console
 * carries only about 130 KB a second. */
#include "../probe.h"
#include "machine.h"

enum { CONSOLE_PORT = 0xe9, POWER_PORT = 0x8900 };

typedef struct {
  uint8_t sector[SECTOR_SIZE];
  size_t position;
} stream;

static stream requests, replies;

void probe_read(void *to, size_t size) {
  for (size_t done = 0; done < size;) {
    const size_t offset = requests.position % SECTOR_SIZE;
    const size_t piece = min_size(size - done, SECTOR_SIZE - offset);
    if (offset == 0)
      disk_read(requests.sector,
                first_request_sector + (uint32_t)(requests.position / SECTOR_SIZE));
    copy_bytes((uint8_t *)to + done, requests.sector + offset, piece);
    requests.position += piece;
    done += piece;
  }
}

static void flush_replies(void) {
  disk_write(replies.sector, first_reply_sector + (uint32_t)(replies.position / SECTOR_SIZE));
}

void probe_write(const void *from, size_t size) {
  for (const uint8_t *next = from; size > 0;) {
    const size_t offset = replies.position % SECTOR_SIZE;
    const size_t piece = min_size(size, SECTOR_SIZE - offset);
    copy_bytes(replies.sector + offset, next, piece);
    if (offset + piece == SECTOR_SIZE) flush_replies();
    replies.position += piece;
    next += piece;
    size -= piece;
  }
}

static void send_text(uint16_t port, const char *text) {
  for (; *text; text++) __asm__ volatile("outb %0, %1" : : "a"(*text), "d"(port));
}

void print_number(const char *label, uint64_t value) {
  char line[23] = {[21] = '\n'};
  size_t start = 21;
  do {
    line[--start] = (char)('0' + value % 10);
    value /= 10;
  } while (value != 0);
  line[--start] = ' ';
  send_text(CONSOLE_PORT, label);
  send_text(CONSOLE_PORT, line + start);
}

void guest_main(void) {
  if (probe_serve() == 0) {
    flush_replies();
    print_number("replied", replies.position);
  }
  send_text(POWER_PORT, "Shutdown");
}
