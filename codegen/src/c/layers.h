/* The layers count from 0, the bottom. rf_cell gives the code whose letter shows all that a cell holds, and
   rf_set_cell writes all its layers, as a map does. */
enum { RF_LAYERS = COUNT };

/* Reads one layer of a cell, or writes an element of that layer to it. */
unsigned char rf_layer_cell(int x, int y, int layer);
void rf_set_layer_cell(int x, int y, int layer, unsigned char code);
