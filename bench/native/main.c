/* Times jobs on request. A line "FRAMING DEGREE JOB COUNT PROFILE" gets a line with the
 * microseconds for all, followed, if PROFILE is 1, by the addresses at which a timer found the
 * program. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for REG_RIP */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/time.h>
#include <time.h>
#include <ucontext.h>

#include "jobs.h"

enum { MAX_SAMPLES = 100000, SAMPLE_MICROSECONDS = 197 };
static long long samples[MAX_SAMPLES];
static volatile sig_atomic_t sample_count;

void bench_random(uint8_t *bytes, size_t size) {
  if (getrandom(bytes, size, 0) != (ssize_t)size) abort();
}

static void take_sample(int number, siginfo_t *info, void *context) {
  (void)number, (void)info;
  if (sample_count < MAX_SAMPLES)
    samples[sample_count++] = ((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
}

static void sample_every(long microseconds) {
  const struct itimerval timer = {{0, microseconds}, {0, microseconds}};
  setitimer(ITIMER_REAL, &timer, NULL);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

int main(void) {
  const struct sigaction action = {.sa_sigaction = take_sample,
                                   .sa_flags = SA_SIGINFO | SA_RESTART};
  sigaction(SIGALRM, &action, NULL);
  unsigned framing, degree, which, count, profile;
  while (scanf("%u %u %u %u %u", &framing, &degree, &which, &count, &profile) == 5) {
    if (bench_select((fsimd_framing)framing, degree)) return 1;
    sample_count = 0;
    if (profile) sample_every(SAMPLE_MICROSECONDS);
    const double started = now();
    if (bench_run((job)which, count)) return 1;
    printf("%f", now() - started);
    sample_every(0);
    for (int i = 0; i < sample_count; i++) printf(" %lld", samples[i]);
    printf("\n");
    fflush(stdout);
  }
  return 0;
}
