/* The platform's threads. */
#ifndef HLSLC_CLI_THREADS_H
#define HLSLC_CLI_THREADS_H

#include <stddef.h>

/* What the threads of one `team_run` share. */
typedef struct Team Team;
typedef void TeamWork(Team *team, void *context);

/* Calls `work` on up to `count` threads, the calling one among them, and waits for them all. */
void team_run(size_t count, TeamWork *work, void *context);
void team_lock(Team *team);
void team_unlock(Team *team);

/* The cores that this process may use. */
size_t core_count(void);

#endif
