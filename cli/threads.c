/* Threads, on Windows and on POSIX systems. */
#include "threads.h"

#include "memory.h"

enum { STACK_SIZE = 4 << 20 }; /* Enough for the library under a sanitizer too. */

#ifdef _WIN32
#include <windows.h>

typedef HANDLE Thread;
typedef SRWLOCK Lock;
#define LOCK_INITIALIZER SRWLOCK_INIT
#else
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

typedef pthread_t Thread;
typedef pthread_mutex_t Lock;
#define LOCK_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#endif

struct Team {
    Lock lock;
    TeamWork *work;
    void *context;
};

#ifdef _WIN32
static DWORD WINAPI run_member(void *argument)
{
    Team *team = argument;
    team->work(team, team->context);
    return 0;
}

static bool thread_start(Thread *thread, Team *team)
{
    *thread =
        CreateThread(NULL, STACK_SIZE, run_member, team, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return *thread;
}

static void thread_join(Thread thread)
{
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

void team_lock(Team *team)
{
    AcquireSRWLockExclusive(&team->lock);
}

void team_unlock(Team *team)
{
    ReleaseSRWLockExclusive(&team->lock);
}

size_t core_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}
#else
static void *run_member(void *argument)
{
    Team *team = argument;
    team->work(team, team->context);
    return NULL;
}

static bool thread_start(Thread *thread, Team *team)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    bool has_started = pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0 &&
                       pthread_create(thread, &attributes, run_member, team) == 0;
    (void)pthread_attr_destroy(&attributes);
    return has_started;
}

static void thread_join(Thread thread)
{
    (void)pthread_join(thread, NULL);
}

void team_lock(Team *team)
{
    (void)pthread_mutex_lock(&team->lock);
}

void team_unlock(Team *team)
{
    (void)pthread_mutex_unlock(&team->lock);
}

size_t core_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}
#endif

void team_run(size_t count, TeamWork *work, void *context)
{
    Team team = {LOCK_INITIALIZER, work, context};
    ARRAY(Thread) threads = {0};
    for (Thread thread; threads.count + 1 < count && thread_start(&thread, &team);)
        ARRAY_PUSH(threads, thread);
    work(&team, context);
    for (size_t i = 0; i < threads.count; i++)
        thread_join(threads.items[i]);
    memory_free((void *)threads.items);
}
