
/* The journal of checkpoints: a ring of entries. One with no place begins a step; the others say what a cell, or a
   saved byte of a variable, held. */
#define JOURNAL_SIZE (ENTRIES + 1u)
static unsigned char *journal_places[JOURNAL_SIZE];
static unsigned char journal_bytes[JOURNAL_SIZE];
static unsigned journal_oldest, journal_next;
/* A flag for each cell that needs no further entry in the newest step, then the saved bytes. */
static unsigned char journal_store[GRID_SIZE + SAVED_BYTES];
enum { JOURNAL_NOTE, JOURNAL_OPEN, JOURNAL_SAVE, JOURNAL_RESTORE, JOURNAL_POP };
static const struct { unsigned variable; unsigned char bytes; } journal_variables[] = SAVED_VARIABLES;

static void journal_add(unsigned char *place, unsigned char byte)
{
    journal_places[journal_next] = place;
    journal_bytes[journal_next] = byte;
    journal_next = (journal_next + 1) % JOURNAL_SIZE;
    if (journal_next != journal_oldest) return;
    --CHECKPOINTS;
    do {
        journal_oldest = (journal_oldest + 1) % JOURNAL_SIZE;
    } while (journal_oldest != journal_next && journal_places[journal_oldest]);
}

/* Moves to the entry before, and gives its place in the store. If it is a cell's, the cell is noted no more. */
static unsigned char *journal_back(unsigned *entry)
{
    unsigned char *place;
    *entry = (*entry + ENTRIES) % JOURNAL_SIZE;
    place = journal_places[*entry];
    if (place && place < journal_store + GRID_SIZE) *place = 0;
    return place;
}

static void journal_variables_to_store(void)
{
    unsigned char *saved = journal_store + GRID_SIZE, byte;
    unsigned at;
    for (at = 0; journal_variables[at].bytes; ++at) {
        unsigned long value = rf_get(journal_variables[at].variable);
        for (byte = journal_variables[at].bytes; byte; --byte, ++saved, value >>= 8) {
            if (CHECKPOINTS > 1 && *saved != (unsigned char)value) journal_add(saved, *saved);
            *saved = (unsigned char)value;
        }
    }
}

static void journal_store_to_variables(void)
{
    const unsigned char *saved = journal_store + GRID_SIZE;
    unsigned char byte;
    unsigned at;
    for (at = 0; journal_variables[at].bytes; ++at) {
        unsigned long value = 0;
        for (byte = journal_variables[at].bytes; byte; --byte) value = value << 8 | saved[byte - 1];
        rf_set(journal_variables[at].variable, value);
        saved += journal_variables[at].bytes;
    }
}

static void journal(unsigned char service)
{
    unsigned char *place;
    unsigned at = journal_next;
    switch (service) {
    case JOURNAL_NOTE:
        place = journal_store + (here - grid);
        if (!*place) journal_add(place, *here);
        *place = 1;
        break;
    case JOURNAL_OPEN:
        if (CHECKPOINTS) {
            while (journal_back(&at)) continue;
        } else {
            for (at = 0; at < GRID_SIZE; ++at) journal_store[at] = 0;
            journal_oldest = journal_next;
        }
        journal_add(0, 0);
        break;
    case JOURNAL_SAVE:
        journal_variables_to_store();
        break;
    case JOURNAL_RESTORE:
        journal_store_to_variables();
        break;
    default:
        while ((place = journal_back(&journal_next)) != 0 && place >= journal_store + GRID_SIZE) {
            *place = journal_bytes[journal_next];
        }
        if (place) CURSOR = grid + (place - journal_store);
        SLOT = journal_bytes[journal_next];
        UNDOING = place != 0;
    }
}
