int rf_width(void) { return width; }
int rf_height(void) { return height; }
int rf_camera_x(void) { return (int)COLUMN(camera); }
int rf_camera_y(void) { return (int)ROW(camera); }

unsigned char rf_cell(int x, int y)
{
    if (x < 0 || x >= width || y < 0 || y >= height) return EDGE;
    return *CELL_AT(x, y);
}

void rf_set_cell(int x, int y, unsigned char code)
{
    if (x >= 0 && x < width && y >= 0 && y < height && code < RF_CELLS) put(CELL_AT(x, y), code);
}
