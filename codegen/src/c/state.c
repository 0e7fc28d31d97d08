#define LEFT (-1)
#define RIGHT 1
#define UP (-STRIDE)
#define DOWN STRIDE

/* The level lies in a margin of the edge element, so that reads need no check. Each cell has a mark. */
static unsigned char grid[2 * GRID_SIZE];
#define ORIGIN (grid + FIRST_CELL)
#define MARK(place) (place)[GRID_SIZE]
enum { UNMARKED, WRITTEN, OUTSIDE };
#define INSIDE(place) (MARK(place) != OUTSIDE)
#define COLUMN(place) ((unsigned)((place) - ORIGIN) % (unsigned)STRIDE)
#define ROW(place) ((unsigned)((place) - ORIGIN) / (unsigned)STRIDE)
#define CELL_AT(x, y) (ORIGIN + (unsigned)(y) * (unsigned)STRIDE + (unsigned)(x))

static unsigned char *here;
static unsigned char *scan; /* The cell whose turn it is; outside the scan, the grid's last. */
static unsigned char *camera;
static int width, height;

static unsigned char held, pressed; /* This tick's input, and the part of it that is new. */
static unsigned char sounds[RF_SOUNDS + 1];
static unsigned random_x;
static unsigned char random_c;

/* Writes a cell. If the scan has yet to reach it, it loses its turn. */
static void put(unsigned char *place, unsigned char code)
{
    if (INSIDE(place)) {
        *place = code;
        if (place > scan) MARK(place) = WRITTEN;
    }
}

static unsigned long within(unsigned long value, unsigned long low, unsigned long high)
{
    if (value < low) return low;
    if (value > high) return high;
    return value;
}

/* A level's map is cell codes in scan order, or RUN, a count and a code. Its values end with RF_VARIABLES. */
#define RUN 255
struct stored_value {
    unsigned variable;
    unsigned long value;
};
struct stored_level {
    int width, height, camera_x, camera_y;
    const unsigned char *map;
    const struct stored_value *values;
};
