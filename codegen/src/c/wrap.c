
/* The cell that a place stands for, where edges wrap: 1 is a torus, 2 a ring in scan order, 3 joins only the
   sides, and 4 only the top and the bottom. */
static unsigned char *wrapped(unsigned char *place)
{
    int x, y, ring;
    if (INSIDE(place) || !WRAP || !width) return place;
    ring = WRAP == 2;
    x = (int)((unsigned)(place - grid) % (unsigned)STRIDE) - FIRST_CELL % STRIDE;
    y = (int)((unsigned)(place - grid) / (unsigned)STRIDE) - (int)(FIRST_CELL / STRIDE);
    if (WRAP == 3 && (y < 0 || y >= (int)height)) return place;
    if (WRAP == 4 && (x < 0 || x >= (int)width)) return place;
    for (; x < 0; x += width) y -= ring;
    for (; x >= width; x -= width) y += ring;
    while (y < 0) y += height;
    while (y >= height) y -= height;
    return CELL_AT(x, y);
}
