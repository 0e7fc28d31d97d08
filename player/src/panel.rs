//! The words beside the picture: the state of play, the variables, and the cell under the pointer.

use crate::Editor;
use rockfall_rules::program::{Var, VarId};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Panel {
    /// A few words each.
    pub state: Vec<String>,
    /// The game's own.
    pub variables: Vec<Variable>,
    /// The brush and what the pointer is over; the last rule that fired there; the last that wrote there.
    pub cell: [String; 3],
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    pub name: String,
    pub value: String,
    /// The characters of its longest value, so that it can keep its place.
    pub room: usize,
}

impl Editor {
    pub fn panel(&self) -> Panel {
        let world = self.player().world();
        let own = world.program().vars.iter().enumerate().filter(|(_, var)| var.declared);
        let variable = |(id, var): (usize, &Var)| Variable {
            name: world.blueprint().var_name(VarId(id)).into(),
            value: var.show(world.var(VarId(id))),
            room: var
                .options
                .iter()
                .chain([&var.show(var.max)])
                .map(|it| it.chars().count())
                .max()
                .unwrap_or(0),
        };
        Panel { state: self.state(), variables: own.map(variable).collect(), cell: self.cell() }
    }

    fn state(&self) -> Vec<String> {
        let player = self.player();
        let (game, program) = (player.game(), &player.rules().program);
        let mut state = vec![match game.screen() {
            Some(screen) => format!("screen {}", program.screens[screen].name),
            None => format!("level {}  tick {}", self.level() + 1, game.level_ticks()),
        }];
        state.push(format!("seed {}", player.start().seed));
        state.extend((self.speed() != 1.0).then(|| format!("speed x{}", self.speed())));
        state.extend(self.is_paused().then(|| "PAUSED".into()));
        if player.start().recording {
            state.push(if player.now.recording { "RECORDING" } else { "recording ended" }.into());
        }
        state.extend(self.notice().map(String::from));
        state
    }

    fn cell(&self) -> [String; 3] {
        let rules = self.player().rules();
        let brush = format!("brush {}", rules.program.codes[self.brush().index()].name);
        let Some((at, _)) = self.pointed() else {
            return [
                brush,
                "point at a cell to see what it is, and which rule fired there".into(),
                "".into(),
            ];
        };
        let trace = self.player().now.trace(at);
        let told = |what, (rule, tick)| {
            let (path, line) = rules.cite(rule);
            let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
            format!("{what} at tick {tick}: {file}:{line}")
        };
        let written = trace.written.filter(|_| trace.written != trace.fired);
        [
            format!("{brush}  {},{} is {}", at.0, at.1, self.player().world().describe(at.0, at.1)),
            trace.fired.map_or("no rule has fired here".into(), |fired| told("fired", fired)),
            written.map(|written| told("written", written)).unwrap_or_default(),
        ]
    }
}
