/* The layers of a cell lie side by side in the grid. This is what each code puts on them. */
static const unsigned char stacks[RF_CELLS][RF_LAYERS] = {
    STACKS
};
static const unsigned char empties[RF_LAYERS] = EMPTIES;

static unsigned char shown(const unsigned char *stack)
{
    int top = RF_LAYERS - 1;
    while (top > 0 && stack[top] == empties[top]) --top;
    LEGENDS
    return stack[top];
}

int rf_width(void) { return width / RF_LAYERS; }
int rf_height(void) { return height; }
int rf_camera_x(void) { return (int)(COLUMN(camera) / RF_LAYERS); }
int rf_camera_y(void) { return (int)ROW(camera); }

static int is_inside(int x, int y)
{
    return x >= 0 && x < rf_width() && y >= 0 && y < height;
}

unsigned char rf_cell(int x, int y)
{
    return is_inside(x, y) ? shown(CELL_AT(x * RF_LAYERS, y)) : EDGE;
}

unsigned char rf_layer_cell(int x, int y, int layer)
{
    if (layer < 0 || layer >= RF_LAYERS) return EDGE;
    return is_inside(x, y) ? *CELL_AT(x * RF_LAYERS + layer, y) : stacks[EDGE][layer];
}

void rf_set_layer_cell(int x, int y, int layer, unsigned char code)
{
    if (!is_inside(x, y) || layer < 0 || layer >= RF_LAYERS || code >= RF_CELLS) return;
    put(CELL_AT(x * RF_LAYERS + layer, y), stacks[code][layer]);
}

void rf_set_cell(int x, int y, unsigned char code)
{
    int layer;
    for (layer = 0; layer < RF_LAYERS; ++layer) rf_set_layer_cell(x, y, layer, code);
}
