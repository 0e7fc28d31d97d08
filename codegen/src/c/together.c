/* The rules before the scan. In the `together` rules every cell decides first, and then they all change. */
static void before_tick_rules(void)
{
    static unsigned char coming[GRID_SIZE];
    unsigned char *end = CELL_AT(0, height);
    BEFORE();
    for (here = ORIGIN; here != end; ++here) {
        NEXT = *here;
        if (INSIDE(here) && together_rules[*here]) together_rules[*here]();
        coming[here - grid] = NEXT;
    }
    for (here = ORIGIN; here != end; ++here) {
        if (coming[here - grid] != *here) put(here, coming[here - grid]);
    }
}
