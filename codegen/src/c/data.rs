//! All of the C file that depends on the game and is not a rule: constants, variables, classes and levels.

use super::Generator;
use super::file::{braces, literal, type_for};
use super::names::comment;
use rockfall_rules::program::{Code, Level, Lifetime, VarId};

/// In a packed map, this byte is followed by a count and a code. No code is this high.
const RUN: u8 = 255;

/// A variable's type follows from its highest value, as in [`type_for`].
const ACCESSORS: &str = "\
unsigned long rf_get(unsigned variable)
{
    const struct variable *it;
    if (variable >= RF_VARIABLES) return 0;
    it = variables + variable;
    if (it->max <= 255u) return *(unsigned char *)it->at;
    if (it->max <= 65535u) return *(unsigned *)it->at;
    return *(unsigned long *)it->at;
}

void rf_set(unsigned variable, unsigned long value)
{
    const struct variable *it;
    if (variable >= RF_VARIABLES) return;
    it = variables + variable;
    value = within(value, it->min, it->max);
    if (it->max <= 255u) *(unsigned char *)it->at = (unsigned char)value;
    else if (it->max <= 65535u) *(unsigned *)it->at = (unsigned)value;
    else *(unsigned long *)it->at = value;
}
";

impl Generator<'_> {
    pub(super) fn constants(&self) -> String {
        let list = |title: &str, names: Vec<&String>, count: &str| {
            let names = names.into_iter().map(String::as_str).chain([count]);
            format!("/* {title} */\nenum {};\n", braces(names))
        };
        let vars = self.program.lasting_vars().map(|id| &self.names.var_ids[id.0]);
        let difficulties = self.program.levels.first().map_or(1, Vec::len);
        [
            list("The cell codes, and how many there are.", self.names.codes.iter().collect(), "RF_CELLS"),
            list("The variables.", vars.collect(), "RF_VARIABLES"),
            list("The sounds.", self.names.sounds.iter().collect(), "RF_SOUNDS"),
            list("The screens.", self.names.screens.iter().collect(), "RF_SCREENS"),
            format!(
                "enum {{ RF_LEVELS = {}, RF_DIFFICULTIES = {difficulties} }};\n",
                self.program.levels.len()
            ),
        ]
        .join("\n")
    }

    /// The grid holds the widest and the tallest level. One row's right margin is the next row's left.
    pub(super) fn layout(&self) -> String {
        let most =
            |size: fn(&Level) -> usize| self.program.levels.iter().flatten().map(size).max().unwrap_or(1);
        let (margin_x, margin_y) =
            (self.program.reach.x.max(1) as usize, self.program.reach.y.max(1) as usize);
        // Where edges wrap, the two margins must be told apart.
        let stride = most(|level| level.width) + margin_x * if self.wrap.is_some() { 2 } else { 1 };
        let first = margin_y * stride + margin_x;
        let size = first + (most(|level| level.height) + margin_y) * stride;
        let id = |var: VarId| &self.names.var_ids[var.0];
        format!(
            "#define STRIDE {stride}\n#define FIRST_CELL {first}\n#define GRID_SIZE {size}u\n#define EDGE {}\n\
             #define LEVEL {}\n#define DIFFICULTY {}\n#define REQUEST {}\n",
            self.code(self.program.edge),
            id(VarId::LEVEL),
            id(VarId::DIFFICULTY),
            id(VarId::REQUEST),
        )
    }

    pub(super) fn variables(&mut self) {
        for (var, name) in self.program.vars.iter().zip(&self.names.vars) {
            let range = match &var.options[..] {
                [] => format!("{}..{}", var.min, var.max),
                options => options.join(" | "),
            };
            self.file.define(name, format!("static {} {name}; {}\n", type_for(var.max), comment(&range)));
        }
        for cursor in 1..self.program.cursors {
            self.file.define(&format!("place_{cursor}"), format!("static unsigned char *place_{cursor};\n"));
        }
        for slot in 0..self.program.slots {
            self.file.define(&format!("cell_{slot}"), format!("static unsigned char cell_{slot};\n"));
        }
    }

    /// Eight classes share a table, a bit each.
    pub(super) fn define_class(&mut self, number: usize) {
        let members = self.classes[number].iter().filter_map(|code| self.program.codes.get(code.index()));
        let members = members.map(|code| code.name.as_str()).collect::<Vec<_>>().join(" | ");
        let (table, bit) = (number / 8, 1 << (number % 8));
        let text = format!(
            "\n{}\n#define IN_CLASS_{number}(code) (classes_{table}[code] & {bit})\n",
            comment(&members)
        );
        self.file.define(&format!("IN_CLASS_{number}"), text);
    }

    pub(super) fn class_tables(&mut self) {
        for (table, classes) in self.classes.chunks(8).enumerate() {
            let bits = (0..self.program.codes.len()).map(|code| {
                classes
                    .iter()
                    .rev()
                    .fold(0, |bits, class| 2 * bits + u8::from(class.contains(Code(code as u8))))
            });
            let name = format!("classes_{table}");
            let text = format!("static const unsigned char {name}[RF_CELLS] = {};\n\n", braces(bits));
            self.file.define_first(&name, text);
        }
    }

    pub(super) fn screens(&mut self) -> String {
        let mut calls = String::new();
        for (index, screen) in self.program.screens.iter().enumerate() {
            let function = self.shared_function(&format!("screen_{}", screen.name), &screen.tick);
            calls += &format!("    if (screen == {}) {function}();\n", self.names.screens[index]);
        }
        if calls.is_empty() {
            calls += "    (void)screen;\n";
        }
        format!("static void screen_rules(unsigned screen)\n{{\n{calls}}}\n")
    }

    pub(super) fn levels(&mut self) -> String {
        let mut rows = String::new();
        for level in self.program.levels.iter().flatten() {
            let map = format!("[] = {};\n", braces(pack(&level.cells)));
            let map = self.file.share("static const unsigned char ", &map, || self.names.fresh("level_map"));
            let values = self.program.level_values(level).into_iter();
            let values = values.filter(|(var, value)| self.program.var(*var).initial != *value);
            let values = values.map(|(var, value)| format!("{{ {}, {value}ul }}", self.names.var_ids[var.0]));
            let values = format!("[] = {};\n", braces(values.chain(["{ RF_VARIABLES, 0ul }".into()])));
            let values = self
                .file
                .share("static const struct stored_value ", &values, || self.names.fresh("level_values"));
            let ((x, y), name) = (self.program.camera_start(level), comment(&level.name));
            rows +=
                &format!("    {{ {}, {}, {x}, {y}, {map}, {values} }}, {name}\n", level.width, level.height);
        }
        let head = "static const struct stored_level *find_level(unsigned level, unsigned difficulty)";
        if rows.is_empty() {
            return format!("{head}\n{{\n    (void)level;\n    (void)difficulty;\n    return 0;\n}}\n");
        }
        format!(
            "static const struct stored_level levels[] = {{\n{rows}}};\n\n{head}\n{{\n    \
             if (level < 1 || level > RF_LEVELS || difficulty < 1 || difficulty > RF_DIFFICULTIES) return 0;\n    \
             return levels + ((level - 1) * RF_DIFFICULTIES + (difficulty - 1));\n}}\n"
        )
    }

    /// The functions that reset, read and set the variables, and the table of letters.
    pub(super) fn accessors(&self) -> String {
        let (mut kept, mut level, mut rows) = <(String, String, String)>::default();
        for id in self.program.lasting_vars() {
            let (var, name) = (self.program.var(id), &self.names.vars[id.0]);
            let reset = if var.lifetime == Lifetime::Kept { &mut kept } else { &mut level };
            *reset += &format!("    {name} = {};\n", literal(var.initial));
            rows += &format!("    {{ &{name}, {}, {} }},\n", literal(var.min), literal(var.max));
        }
        let letters =
            self.program.codes.iter().map(|code| if code.letter.is_ascii() { code.letter } else { '?' });
        [
            format!("static void reset_kept_variables(void)\n{{\n{kept}}}\n"),
            format!("static void reset_level_variables(void)\n{{\n{level}}}\n"),
            format!("static const struct variable {{ void *at; unsigned long min, max; }} variables[] = {{\n{rows}}};\n"),
            ACCESSORS.into(),
            format!("const unsigned char rf_letters[RF_CELLS] = {};\n", braces(letters.map(u32::from))),
        ]
        .join("\n")
    }
}

fn pack(cells: &[Code]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for run in cells.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(255)) {
        match run.len() {
            1..=3 => bytes.extend(run.iter().map(|code| code.0)),
            count => bytes.extend([RUN, count as u8, run[0].0]),
        }
    }
    bytes
}
