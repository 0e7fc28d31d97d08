/* The bits of a tick's input. */
enum { RF_UP = 1, RF_DOWN = 2, RF_LEFT = 4, RF_RIGHT = 8, RF_FIRE = 16, RF_QUIT = 32 };

/* What a tick can ask for. To show screen s, it asks for RF_SHOW + s. */
enum { RF_NOTHING, RF_PLAY, RF_RESUME, RF_SHOW };

/* Powers the game on. Call it first. The same seed and inputs give the same run on every back end. */
void rf_init(unsigned long seed);

/* Starts a level; both numbers count from 1. Gives 0, and changes nothing, if there is no such level. */
int rf_start(unsigned level, unsigned difficulty);

/* Plays one tick of the level, or of a screen, and gives what it asked for. */
unsigned rf_tick(unsigned char input);
unsigned rf_screen_tick(unsigned screen, unsigned char input);

/* The level's size, and the cell that the view should follow. Columns and rows count from 0. */
int rf_width(void);
int rf_height(void);
int rf_camera_x(void);
int rf_camera_y(void);

/* Reads or writes a cell. Beyond the edge, a read gives the edge element and a write is dropped. */
unsigned char rf_cell(int x, int y);
void rf_set_cell(int x, int y, unsigned char code);

/* Reads or sets a variable. A value stops at the ends of the variable's range. */
unsigned long rf_get(unsigned variable);
void rf_set(unsigned variable, unsigned long value);

/* The random generator's state: x in the low 16 bits, then c. */
unsigned long rf_random_state(void);

/* If set, this is called as a tick or a start ends, once for each sound that it requested. */
extern void (*rf_on_sound)(unsigned sound);

/* The letter of each cell code, in ASCII; a question mark stands for any other. */
extern const unsigned char rf_letters[RF_CELLS];

#endif /* RF_INTERFACE */

#ifndef RF_INTERFACE_ONLY
