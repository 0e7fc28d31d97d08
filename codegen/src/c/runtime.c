void (*rf_on_sound)(unsigned sound);

static void report_sounds(void)
{
    unsigned sound;
    for (sound = 0; sound < sizeof(sounds); ++sound) {
        if (sounds[sound]) {
            sounds[sound] = 0;
            if (rf_on_sound) rf_on_sound(sound);
        }
    }
}

static void clear_grid(void)
{
    for (here = grid; here != grid + GRID_SIZE; ++here) {
        *here = EDGE;
        MARK(here) = OUTSIDE;
    }
    scan = grid + (GRID_SIZE - 1);
    here = camera = ORIGIN;
    width = height = 0;
}

void rf_init(unsigned long seed)
{
    seed = ((seed + 1) * 0x9E3779B1ul) & 0xFFFFFFFFul;
    seed ^= seed >> 15;
    seed = (seed * 0x85EBCA6Bul) & 0xFFFFFFFFul;
    seed ^= seed >> 13;
    random_x = (unsigned)(seed & 0xFFFFul);
    if (random_x == 0) random_x = 1;
    random_c = (unsigned char)(seed >> 16);
    held = 0;
    reset_kept_variables();
    reset_level_variables();
    clear_grid();
}

static void unpack(const unsigned char *map)
{
    unsigned char count = 0, code = 0;
    int x, y;
    for (y = 0; y < height; ++y) {
        here = CELL_AT(0, y);
        for (x = 0; x < width; ++x) {
            if (count == 0) {
                count = 1;
                code = *map++;
                if (code == RUN) {
                    count = *map++;
                    code = *map++;
                }
            }
            --count;
            *here = code;
            MARK(here) = UNMARKED;
            ++here;
        }
    }
}

int rf_start(unsigned level, unsigned difficulty)
{
    const struct stored_level *chosen = find_level(level, difficulty);
    const struct stored_value *value;
    if (!chosen) return 0;
    clear_grid();
    width = chosen->width;
    height = chosen->height;
    camera = CELL_AT(chosen->camera_x, chosen->camera_y);
    unpack(chosen->map);
    reset_level_variables();
    for (value = chosen->values; value->variable != RF_VARIABLES; ++value) rf_set(value->variable, value->value);
    rf_set(LEVEL, level);
    rf_set(DIFFICULTY, difficulty);
    here = ORIGIN;
    start_rules();
    report_sounds();
    return 1;
}

static void begin_tick(unsigned char input)
{
    pressed = (unsigned char)(input & ~held);
    held = input;
    here = ORIGIN;
}

unsigned rf_tick(unsigned char input)
{
    static unsigned char *row_end;
    int y;
    begin_tick(input);
    before_tick_rules();
    for (y = 0; y < height; ++y) {
        scan = CELL_AT(0, y);
        for (row_end = scan + width; scan != row_end; ++scan) {
            if (MARK(scan) == WRITTEN) {
                MARK(scan) = UNMARKED;
            } else if (tick_rules[*scan]) {
                here = scan;
                tick_rules[*scan]();
            }
        }
    }
    scan = grid + (GRID_SIZE - 1);
    here = ORIGIN;
    after_tick_rules();
    report_sounds();
    return (unsigned)rf_get(REQUEST);
}

unsigned rf_screen_tick(unsigned screen, unsigned char input)
{
    begin_tick(input);
    screen_rules(screen);
    report_sounds();
    return (unsigned)rf_get(REQUEST);
}

CELL_ACCESS
unsigned long rf_random_state(void)
{
    return (unsigned long)random_c << 16 | random_x;
}

#endif /* RF_INTERFACE_ONLY */
