/* Edit distance between names: insertions, deletions, changes and swaps of neighbours. */
#include "base/spelling.h"

#include <stdbool.h>
#include <string.h>

/* A letter in the wrong case is less of a mistake than a wrong letter. */
enum { MAX_NAME_LENGTH = 63, CASE_COST = 1, EDIT_COST = 4, LETTERS_PER_EDIT = 3, MAX_EDITS = 3 };

static uint32_t change_cost(char from, char to)
{
    return from == to ? 0 : (from ^ to) == 'a' - 'A' ? CASE_COST : EDIT_COST;
}

static uint32_t smaller(uint32_t left, uint32_t right)
{
    return left < right ? left : right;
}

static uint32_t edit_distance(const char *from, size_t from_length, const char *to,
                              size_t to_length)
{
    uint32_t rows[3][MAX_NAME_LENGTH + 1] = {{0}};
    for (size_t i = 0; i <= from_length; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *previous = rows[(i + 2) % 3];
        const uint32_t *older = rows[(i + 1) % 3];
        for (size_t j = 0; j <= to_length; j++) {
            if (!i || !j) {
                row[j] = (uint32_t)(i + j) * EDIT_COST;
                continue;
            }
            row[j] = smaller(smaller(previous[j], row[j - 1]) + EDIT_COST,
                             previous[j - 1] + change_cost(from[i - 1], to[j - 1]));
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                row[j] = smaller(row[j], older[j - 2] + EDIT_COST);
        }
    }
    return rows[from_length % 3][to_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate)
{
    size_t written_length = strlen(suggestion->written);
    size_t length = strlen(candidate);
    uint32_t edits = smaller((uint32_t)(written_length / LETTERS_PER_EDIT), MAX_EDITS);
    if (written_length > MAX_NAME_LENGTH || length > MAX_NAME_LENGTH ||
        length > written_length + edits || written_length > length + edits)
        return;
    uint32_t distance = edit_distance(suggestion->written, written_length, candidate, length);
    bool is_better = !suggestion->best || distance < suggestion->distance;
    if (distance && distance / EDIT_COST <= edits && is_better) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
