/* The table of names: chained, since a chain's link costs less memory than open addressing's free
 * slots, and grown in large steps, since each one touches every name. */
#include "base/name.h"

enum { FIRST_BUCKET_COUNT = 128, BUCKET_GROWTH = 8 };

static NameHead head_of(const char *text, size_t length)
{
    NameHead head = {{0, 0}};
    if (length)
        memcpy(&head, text, length < sizeof head ? length : sizeof head);
    return head;
}

static void link_name(Names *names, Name *name, uint32_t hash)
{
    Name **bucket = names_bucket(names, hash);
    name->next_in_bucket = *bucket;
    *bucket = name;
}

static void grow_table(Names *names)
{
    uint32_t count = names->bucket_count;
    names->bucket_count = count ? count * BUCKET_GROWTH : FIRST_BUCKET_COUNT;
    names->buckets = ARENA_ARRAY(names->arena, Name *, names->bucket_count);
    for (Name *name = names->newest; name; name = name->older) {
        NameHead head = name_head(name->text, NAME_HEAD_SIZE);
        link_name(names, name, name_hash(head, name->text, name->length));
    }
}

void names_watch(Names *names, NameWatcher *watcher, void *user)
{
    if (!names->buckets)
        grow_table(names);
    names->watcher = watcher;
    names->watcher_user = user;
}

Name *names_add(Names *names, const char *text, size_t length, uint32_t hash)
{
    if (names->count++ == names->bucket_count)
        grow_table(names);
    size_t text_size = length < NAME_HEAD_SIZE ? NAME_HEAD_SIZE : length + 1;
    Name *name = arena_alloc(names->arena, sizeof(Name) + text_size);
    name->older = names->newest;
    names->newest = name;
    name->length = (uint32_t)length;
    for (size_t i = 0; i < length; i++)
        name->text[i] = text[i];
    link_name(names, name, hash);
    if (names->watcher)
        names->watcher(names->watcher_user, name);
    return name;
}

Name *names_intern(Names *names, const char *text, size_t length)
{
    if (!names->buckets)
        grow_table(names);
    return names_intern_with_head(names, head_of(text, length), text, length);
}

Name *names_intern_string(Names *names, const char *text)
{
    return names_intern(names, text, strlen(text));
}

Name *names_find(const Names *names, const Name *other)
{
    NameHead head = name_head(other->text, NAME_HEAD_SIZE);
    return names_find_with_head(names, head, other->text, other->length);
}
