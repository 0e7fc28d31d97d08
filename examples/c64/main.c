/* A minimal Commodore 64 front end for any game's C: a letter for each cell, and a joystick in port 2.
 *
 *     rockfall build boulders -o game.c
 *     cl65 -t c64 -O -o game.prg main.c game.c
 */

#define RF_INTERFACE_ONLY
#include "game.c"

#define IO(address) (*(volatile unsigned char *)(address))
#define SCREEN ((unsigned char *)0x0400)
#define COLOURS ((unsigned char *)0xD800)
#define RASTER IO(0xD012)
#define SID(offset) IO(0xD400 + (offset))
#define COLUMNS 40
#define ROWS 25

static unsigned char glyphs[RF_CELLS];

/* The screen code of an ASCII letter, in the set with both cases. */
static unsigned char glyph(unsigned char letter)
{
    if (letter >= 0x61 && letter <= 0x7A) return letter - 0x60;
    if (letter == 0x40 || letter > 0x5A) return letter & 0x1F;
    return letter;
}

/* The first column or row to show, so that the camera is in the middle where there is room. */
static int first_shown(int camera, int size, int room)
{
    int first = camera - room / 2;
    if (first > size - room) first = size - room;
    return first < 0 ? 0 : first;
}

static void draw(void)
{
    int left = first_shown(rf_camera_x(), rf_width(), COLUMNS);
    int top = first_shown(rf_camera_y(), rf_height(), ROWS);
    unsigned char columns = rf_width() < COLUMNS ? rf_width() : COLUMNS;
    unsigned char rows = rf_height() < ROWS ? rf_height() : ROWS;
    unsigned char x, y;
    unsigned char *row = SCREEN;
    for (y = 0; y < rows; ++y, row += COLUMNS) {
        for (x = 0; x < columns; ++x) row[x] = glyphs[rf_cell(left + x, top + y)];
    }
}

static void clear(void)
{
    unsigned at;
    for (at = 0; at < COLUMNS * ROWS; ++at) {
        SCREEN[at] = 0x20;
        COLOURS[at] = 15;
    }
}

/* Each sound is a short note of its own pitch. */
static void beep(unsigned sound)
{
    SID(4) = 0x10;
    SID(1) = (unsigned char)(16 + 4 * sound);
    SID(4) = 0x11;
}

int main(void)
{
    unsigned code;
    for (code = 0; code < RF_CELLS; ++code) glyphs[code] = glyph(rf_letters[code]);
    IO(0xD018) = 0x17; /* Both cases. */
    IO(0xD020) = IO(0xD021) = 0;
    SID(5) = 0x08;
    SID(24) = 15;

    rf_on_sound = beep;
    rf_init(RASTER);
    for (;;) {
        /* There are no screens here: whatever a tick asks for, the level that the rules chose starts. */
        clear();
        if (!rf_start((unsigned)rf_get(RF_VAR_level), (unsigned)rf_get(RF_VAR_difficulty))) return 1;
        do {
            draw();
            while (RASTER != 250) {}
            /* The port's bits are the same as RF_UP to RF_FIRE, but inverted. */
        } while (rf_tick(~IO(0xDC00) & 0x1F) == RF_NOTHING);
    }
}
