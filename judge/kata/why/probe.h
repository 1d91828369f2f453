// Goes at the top of the build that holds every candidate edit. It includes nothing and never says
// `int`, since the program's own names and macros must keep their meaning.
//
// KATA_TRIAL is "STEPS EDIT SITE...": how many steps the run may take, and which edit is on at
// which sites. Edit 0 is the program as it was, and reports how often it reached each site.
// With KATA_OUTPUT, the name of the output's file, it is a batch: trials that each start with
// the microseconds that they may take, and end in `;`.
// NOLINTBEGIN(modernize-*): this is C as well as C++.
#ifndef KATA_SITES
#define KATA_SITES 1
#endif

char* kata_getenv(const char* name) __asm__("getenv");
long kata_strtol(const char* text, char** rest, signed base) __asm__("strtol");
signed kata_dprintf(signed file, const char* format, ...) __asm__("dprintf");
void kata_exit(signed status) __asm__("_exit");
signed kata_fork(void) __asm__("fork");
signed kata_waitpid(signed process, signed* status, signed options) __asm__("waitpid");
signed kata_setitimer(signed clock, const long* times, long* old) __asm__("setitimer");
signed kata_openat(signed folder, const char* name, signed flags, ...) __asm__("openat");
signed kata_dup2(signed file, signed copy) __asm__("dup2");
signed kata_ftruncate(signed file, long size) __asm__("ftruncate");
long kata_lseek(signed file, long offset, signed whence) __asm__("lseek");
long kata_pread(signed file, void* to, unsigned long size, long offset) __asm__("pread");

// A program may define a function that the library calls too, such as `strlen`, and so take steps
// before it starts and while it reports.
static long kata_edit, kata_steps, kata_most_steps = __LONG_MAX__, kata_visits[KATA_SITES];
static long kata_unwatched;  // the steps that need no call
static char kata_is_on[KATA_SITES];

// A copy of this process costs a fraction of a new one. Each copy returns with its trial.
static char* kata_batch(char* trial, const char* output) {
    static char head[4000];
    const signed here = -100, read_write_create = 0102, from_end = 2, cpu_clock = 2;
    const signed file = kata_openat(here, *output ? output : ".stdout", read_write_create, 0600);
    if (!*output) kata_dup2(file, 1);
    for (signed number = 0, status = 0; *trial && kata_lseek(0, 0, 0) == 0; ++number) {
        kata_ftruncate(file, 0);
        kata_lseek(file, 0, 0);
        const long micros = kata_strtol(trial, &trial, 10);
        const long once[] = {0, 0, micros / 1000000, micros % 1000000};
        if (kata_fork() == 0) {
            kata_setitimer(cpu_clock, once, 0);
            return trial;
        }
        kata_waitpid(-1, &status, 0);
        kata_dprintf(2, "@ended %d %d %ld\n%.*s\n@next", number, status,
                     kata_lseek(file, 0, from_end), (signed)kata_pread(file, head, sizeof head, 0),
                     head);
        while (*trial++ != ';') continue;
    }
    kata_exit(0);
    return trial;
}

__attribute__((constructor(101))) static void kata_start(void) {
    char *rest = kata_getenv("KATA_TRIAL"), *output = kata_getenv("KATA_OUTPUT");
    if (output) rest = kata_batch(rest, output);
    kata_most_steps = kata_strtol(rest, &rest, 10);
    kata_edit = kata_strtol(rest, &rest, 10);
    kata_unwatched = kata_edit ? kata_most_steps : 0;
    while (*rest == ' ') kata_is_on[kata_strtol(rest, &rest, 10)] = 1;
}

__attribute__((destructor)) static void kata_report(void) {
    for (long site = 0; site < KATA_SITES && kata_edit == 0; ++site) {
        if (kata_visits[site]) kata_dprintf(2, "\n@site %ld %ld\n", site, kata_visits[site]);
    }
    kata_dprintf(2, "\n@steps %ld\n", kata_steps);
}

// Counting steps ends an endless loop within a millisecond, and alike on every machine.
static char kata_visit(long site) {
    if (kata_steps > kata_most_steps) {
        kata_most_steps = __LONG_MAX__;
        kata_report();
        kata_exit(1);
    }
    if (kata_edit == 0) {
        // A run that crashes or is killed must already have told what it reached.
        if (kata_visits[site]++ == 0) kata_dprintf(2, "\n@site %ld 1\n", site);
        if (kata_steps > 1000 && (kata_steps & (kata_steps - 1)) == 0) kata_report();
    }
    return kata_is_on[site];
}

// Nothing is inlined in this build, and a call would be most of the cost of a step.
#define KATA_STEP(site) (++kata_steps > kata_unwatched ? kata_visit(site) : kata_is_on[site])
#ifdef __cplusplus
#define KATA_AT(site) (!__builtin_is_constant_evaluated() && KATA_STEP(site))
#else
#define KATA_AT(site) KATA_STEP(site)
#endif
// NOLINTEND(modernize-*)
