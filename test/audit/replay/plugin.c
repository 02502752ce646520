/* A QEMU plugin that traces the address of every block of code and of every load and store. The
 * guest must link trace_marks.c, statically and with its symbols. Debian has no qemu-plugin.h, so
 * this declares what it uses of version 1 of the interface. */
#include <string.h>

#include "comparison.h"

typedef struct translated_block block;
typedef struct translated_instruction instruction;
typedef void on_execution(unsigned cpu, void *data);
typedef void on_access(unsigned cpu, uint32_t details, uint64_t address, void *data);
enum { READS_NO_REGISTERS = 0, LOADS_AND_STORES = 3 };

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*callback)(uint64_t, block *));
void qemu_plugin_register_vcpu_tb_exec_cb(block *code, on_execution *callback, int flags,
                                          void *data);
void qemu_plugin_register_vcpu_mem_cb(instruction *which, on_access *callback, int flags, int kinds,
                                      void *data);
size_t qemu_plugin_tb_n_insns(const block *code);
instruction *qemu_plugin_tb_get_insn(const block *code, size_t index);
uint64_t qemu_plugin_insn_vaddr(const instruction *which);
const char *qemu_plugin_insn_symbol(const instruction *which);

int qemu_plugin_version = 1;

/* A block's data is the address of its first instruction, over that of its last. Static programs
 * lie below 2^32. */
static void enter_block(unsigned cpu, void *data) {
  static uint32_t last_branch;
  (void)cpu;
  note_address((uintptr_t)data >> 32, "branch", last_branch);
  last_branch = (uint32_t)(uintptr_t)data;
}

static void access_memory(unsigned cpu, uint32_t details, uint64_t address, void *data) {
  (void)cpu, (void)details;
  note_address(address, "address", (uintptr_t)data);
}

static struct mark {
  const char *symbol;
  void (*action)(void);
} marks[] = {
    {"trace_forget", stream_forget}, {"trace_start", stream_start}, {"trace_stop", stream_stop}};

static void enter_mark(unsigned cpu, void *data) {
  (void)cpu;
  ((struct mark *)data)->action();
}

static void translate(uint64_t id, block *code) {
  (void)id;
  const instruction *first = qemu_plugin_tb_get_insn(code, 0);
  const char *symbol = qemu_plugin_insn_symbol(first);
  for (size_t i = 0; symbol && i < sizeof marks / sizeof *marks; i++) {
    if (strcmp(symbol, marks[i].symbol) != 0) continue;
    qemu_plugin_register_vcpu_tb_exec_cb(code, enter_mark, READS_NO_REGISTERS, &marks[i]);
    return;
  }
  uintptr_t address = 0;
  for (size_t i = 0; i < qemu_plugin_tb_n_insns(code); i++) {
    instruction *next = qemu_plugin_tb_get_insn(code, i);
    address = qemu_plugin_insn_vaddr(next);
    qemu_plugin_register_vcpu_mem_cb(next, access_memory, READS_NO_REGISTERS, LOADS_AND_STORES,
                                     (void *)address);
  }
  qemu_plugin_register_vcpu_tb_exec_cb(code, enter_block, READS_NO_REGISTERS,
                                       (void *)(qemu_plugin_insn_vaddr(first) << 32 | address));
}

int qemu_plugin_install(uint64_t id, const void *info, int count, char **args) {
  (void)info, (void)count, (void)args;
  qemu_plugin_register_vcpu_tb_trans_cb(id, translate);
  return 0;
}
