/* Plays the script on standard input with game.c, and writes the state after each step: see in_c.rs. */

#include <stdio.h>

#define RF_INTERFACE_ONLY
#include "game.c"

static unsigned char heard[RF_SOUNDS + 1];
static unsigned char buffer[200], used;

static void flush(void)
{
    fwrite(buffer, 1, used, stdout);
    used = 0;
}

static void put_byte(unsigned char byte)
{
    buffer[used] = byte;
    if (++used == sizeof buffer) flush();
}

static void put_number(unsigned long number)
{
    put_byte((unsigned char)number);
    put_byte((unsigned char)(number >> 8));
    put_byte((unsigned char)(number >> 16));
}

static void hear(unsigned sound)
{
    ++heard[sound];
}

static void put_state(void)
{
    int x, y;
    unsigned at;
    put_number((unsigned)rf_width());
    put_number((unsigned)rf_height());
    for (y = 0; y < rf_height(); ++y) {
        for (x = 0; x < rf_width(); ++x) put_byte(rf_cell(x, y));
    }
    for (at = 0; at < RF_VARIABLES; ++at) put_number(rf_get(at));
    for (at = 0; at + 1 < sizeof heard; ++at) {
        put_byte(heard[at]);
        heard[at] = 0;
    }
    put_number((unsigned)rf_camera_x());
    put_number((unsigned)rf_camera_y());
    put_number(rf_random_state());
}

int main(void)
{
    static unsigned char step[4];
    unsigned long seed = 0;
    unsigned char at;
    if (fread(step, 1, 4, stdin) != 4) return 1;
    for (at = 0; at < 4; ++at) seed = seed << 8 | step[at];
    rf_on_sound = hear;
    rf_init(seed);
    if (rf_start(0, 1) || rf_start(RF_LEVELS + 1, 1) || rf_start(1, RF_DIFFICULTIES + 1)) return 2;
    while (fread(step, 1, 3, stdin) == 3) {
        if (step[0] == 0) rf_start(step[1] + 1u, step[2] + 1u);
        if (step[0] == 1) rf_tick(step[2]);
        if (step[0] == 2) rf_screen_tick(step[1], step[2]);
#ifdef RF_HAS_KEYS
        if (step[0] == 3 || step[0] == 4) rf_hold_key(step[1] * 256u + step[2], step[0] == 4);
#endif
#ifdef RF_HAS_SECOND_STICK
        if (step[0] == 5) rf_hold_second_stick(step[2]);
#endif
        if (step[0] < 3) put_state();
    }
    flush();
    return 0;
}
