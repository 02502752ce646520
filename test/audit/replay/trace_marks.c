/* trace.h under QEMU, where plugin.c knows these functions by name. Their bodies differ so that no
 * compiler merges them. */
#include "trace.h"

static volatile int last_mark;

void trace_forget(void) { last_mark = 1; }
void trace_start(void) { last_mark = 2; }
void trace_stop(void) { last_mark = 3; }
