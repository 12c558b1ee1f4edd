//! The panel under the picture: a row for each layer's states, each window and each event.

use kineo::{Event, EventKind, Name, Value};

use super::{
    canvas::{Canvas, LETTER_WIDTH, LINE_HEIGHT, mix, shortened, text_width},
    theme,
};

const ROW_HEIGHT: i32 = 20;
const MARGIN: i32 = 8;
/// Past this many, the rest share the last.
const MOST_ROWS: usize = 12;
/// The seconds for which an event stays lit.
const AFTERGLOW: f64 = 0.2;

pub struct Timeline {
    rows: Vec<Row>,
    seconds: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Layer,
    Window,
    Event,
}

struct Row {
    subject: Subject,
    name: Name,
    title: String,
    marks: Vec<Mark>,
    loops: Vec<f64>,
}

/// A stretch of time, or an instant.
struct Mark {
    start: f64,
    end: f64,
    label: String,
}

impl Timeline {
    pub fn new(seconds: f64) -> Self {
        Self { rows: Vec::new(), seconds }
    }

    /// Starts a stretch on a layer's row, which ends the one before.
    pub fn enter(&mut self, layer: Name, label: Name, time: f64) {
        let row = self.row(Subject::Layer, layer);
        row.close(time);
        row.marks.push(Mark { start: time, end: f64::INFINITY, label: label.to_string() });
    }

    /// Gives a layer its row now, so that it is above those that come later.
    pub fn add_layer(&mut self, layer: Name) {
        self.row(Subject::Layer, layer);
    }

    /// Notes what a layer with no states is playing, which may be nothing.
    pub fn play(&mut self, layer: Name, clip: Name, time: f64) {
        let row = self.rows.iter().find(|row| (row.subject, row.name) == (Subject::Layer, layer));
        let open = row.and_then(|row| row.marks.last()).filter(|mark| mark.end.is_infinite());
        match open {
            Some(_) if clip.is_none() => self.row(Subject::Layer, layer).close(time),
            _ if clip.is_none() || open.is_some_and(|mark| mark.label == clip.to_string()) => {}
            _ => self.enter(layer, clip, time),
        }
    }

    pub fn note(&mut self, event: &Event, time: f64) {
        match event.kind {
            EventKind::Enter => self.enter(event.layer, event.name, time),
            EventKind::Loop => self.row(Subject::Layer, event.layer).loops.push(time),
            EventKind::Begin => {
                let mark = Mark { start: time, end: f64::INFINITY, label: String::new() };
                self.row(Subject::Window, event.name).marks.push(mark);
            }
            EventKind::End => self.row(Subject::Window, event.name).close(time),
            EventKind::Event => {
                let label = match event.value {
                    Value::None => String::new(),
                    Value::String(text) => text.to_string(),
                    value => value.to_string(),
                };
                let mark = Mark { start: time, end: time, label };
                self.row(Subject::Event, event.name).marks.push(mark);
            }
            _ => {}
        }
    }

    fn row(&mut self, subject: Subject, name: Name) -> &mut Row {
        let find =
            |name| self.rows.iter().position(|row| (row.subject, row.name) == (subject, name));
        let is_full = self.rows.len() >= MOST_ROWS && find(name).is_none();
        let name = if is_full { Name::NONE } else { name };
        let index = find(name).unwrap_or_else(|| {
            let index = self.rows.partition_point(|row| row.subject <= subject);
            let title = if is_full { "others".into() } else { name.to_string() };
            self.rows
                .insert(index, Row { subject, name, title, marks: Vec::new(), loops: Vec::new() });
            index
        });
        &mut self.rows[index]
    }

    /// What the first layer is in at a time.
    pub fn label_at(&self, time: f64) -> &str {
        let marks =
            self.rows.first().filter(|row| row.subject == Subject::Layer).map(|row| &row.marks);
        let mark = marks.and_then(|marks| marks.iter().rfind(|mark| mark.start <= time + 1e-4));
        mark.map_or("", |mark| &mark.label)
    }

    pub fn height(&self) -> i32 {
        MARGIN + self.rows.len() as i32 * ROW_HEIGHT + LINE_HEIGHT + MARGIN
    }

    pub fn draw(&self, width: i32) -> Panel<'_> {
        let widest = self.rows.iter().map(|row| text_width(&row.title)).max().unwrap_or(0);
        let left = MARGIN + widest.min(width / 5) + MARGIN;
        let canvas = Canvas::new([width, self.height()], theme::PANEL);
        let mut panel = Panel { timeline: self, canvas, left };
        panel.draw_axis();
        let mut labels = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let title = shortened(&row.title, left - 2 * MARGIN);
            panel.canvas.text([MARGIN, top_of(index) + 1], &title, theme::PANEL_FAINT_TEXT);
            match row.subject {
                Subject::Layer => panel.draw_states(index, &mut labels),
                Subject::Window => panel.draw_windows(index),
                Subject::Event => panel.draw_events(index),
            }
        }
        panel
    }
}

impl Row {
    fn close(&mut self, time: f64) {
        if let Some(open) = self.marks.iter_mut().rfind(|mark| mark.end.is_infinite()) {
            open.end = time;
        }
    }
}

fn top_of(row: usize) -> i32 {
    MARGIN + row as i32 * ROW_HEIGHT
}

/// A timeline, drawn without its playhead.
pub struct Panel<'a> {
    timeline: &'a Timeline,
    canvas: Canvas,
    /// The x of time 0.
    left: i32,
}

impl<'a> Panel<'a> {
    /// With a playhead, and the events that it has just passed lit.
    pub fn at(&self, time: f64) -> Canvas {
        let mut canvas = self.canvas.clone();
        let (x, height) = (self.x(time), top_of(self.timeline.rows.len()) - MARGIN / 2);
        canvas.fill([x, MARGIN / 2, 1, height], theme::PANEL_TEXT, 1.0);
        canvas.diamond([x, MARGIN / 2], 3, theme::PANEL_TEXT);
        let rows = self.timeline.rows.iter().enumerate();
        for (index, row) in rows.filter(|(_, row)| row.subject == Subject::Event) {
            for mark in
                row.marks.iter().filter(|mark| (-1e-6..AFTERGLOW).contains(&(time - mark.start)))
            {
                canvas.diamond([self.x(mark.start), top_of(index) + 9], 7, theme::PANEL_TEXT);
                canvas.diamond(
                    [self.x(mark.start), top_of(index) + 9],
                    4,
                    theme::accent(index + 1),
                );
            }
        }
        canvas
    }

    /// With a notch above each of the times.
    pub fn notched(&self, times: &[f64]) -> Canvas {
        let mut canvas = self.canvas.clone();
        times
            .iter()
            .for_each(|&time| canvas.diamond([self.x(time), MARGIN / 2 - 1], 3, theme::PANEL_TEXT));
        canvas
    }

    fn x(&self, time: f64) -> i32 {
        let fraction = (time / self.timeline.seconds.max(1e-3)).min(1.0);
        self.left + (fraction * f64::from(self.canvas.width - MARGIN - self.left)).round() as i32
    }

    fn draw_axis(&mut self) {
        const STEPS_IN_MS: [u32; 12] =
            [50, 100, 250, 500, 1000, 2000, 5000, 10_000, 20_000, 60_000, 120_000, 300_000];

        let seconds = |ms: u32| f64::from(ms) / 1000.0;
        let is_roomy = |&ms: &u32| self.x(seconds(ms)) - self.left >= 8 * LETTER_WIDTH;
        let step = STEPS_IN_MS.into_iter().find(is_roomy).unwrap_or(600_000);
        let bottom = top_of(self.timeline.rows.len());
        let times = (0..).map(|index| seconds(index * step));
        for time in times.take_while(|&time| time <= self.timeline.seconds) {
            let (x, label) = (self.x(time), format!("{time} s"));
            self.canvas.fill([x, MARGIN, 1, bottom + LINE_HEIGHT - MARGIN], theme::PANEL_LINE, 1.0);
            if x + 4 + text_width(&label) < self.canvas.width {
                self.canvas.text([x + 4, bottom + 2], &label, theme::PANEL_FAINT_TEXT);
            }
        }
    }

    /// A state has one colour throughout, by its place in `labels`.
    fn draw_states(&mut self, index: usize, labels: &mut Vec<&'a str>) {
        let (row, top) = (&self.timeline.rows[index], top_of(index));
        for Mark { start, end, label } in row.marks.iter().filter(|mark| mark.end > mark.start) {
            let known = labels.iter().position(|known| known == label).unwrap_or(labels.len());
            labels.extend((known == labels.len()).then_some(label.as_str()));
            let (x, width) = (self.x(*start), (self.x(*end) - self.x(*start) - 1).max(1));
            let color = mix(theme::PANEL, theme::accent(known), 0.8);
            self.canvas.fill([x, top, width, ROW_HEIGHT - 2], color, 1.0);
            self.canvas.text([x + 3, top + 1], &shortened(label, width - 4), theme::PANEL_TEXT);
        }
        for &time in &row.loops {
            self.canvas.fill([self.x(time), top + ROW_HEIGHT - 5, 1, 3], theme::PANEL, 1.0);
        }
    }

    fn draw_windows(&mut self, index: usize) {
        for Mark { start, end, .. } in &self.timeline.rows[index].marks {
            let (x, width) = (self.x(*start), (self.x(*end) - self.x(*start)).max(2));
            self.canvas.fill([x, top_of(index) + 5, width, 8], theme::accent(index + 1), 1.0);
        }
    }

    fn draw_events(&mut self, index: usize) {
        let (marks, top) = (&self.timeline.rows[index].marks, top_of(index));
        for (place, mark) in marks.iter().enumerate() {
            let x = self.x(mark.start);
            let next =
                marks.get(place + 1).map_or(self.canvas.width, |next| self.x(next.start) - 6);
            self.canvas.diamond([x, top + 9], 5, theme::accent(index + 1));
            let label = shortened(&mark.label, next - x - 8);
            self.canvas.text([x + 8, top + 1], &label, theme::PANEL_TEXT);
        }
    }
}
