/* What a program tells its tracer. The first stretch between trace_start and trace_stop is
 * recorded, and each later one is compared with it, until trace_forget. */
#pragma once

void trace_forget(void);
void trace_start(void);
void trace_stop(void);
