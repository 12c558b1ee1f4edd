// Documents that several tests start from. They play `hero.aseprite`.

import { Author } from './author';
import { type Editor, openEditor, type Setup } from './editor';

export const walker = `# Walks and jumps.
format = 1
source = "hero.aseprite"

[parameters]
speed = 0.0 # metres a second
grounded = true
weapon = "sword"
leap = { trigger = true }

[states]
idle = {}
run = {}
jump = { then = "idle" }

# Setting off.
[[transitions]]
from = "idle"
to = "run"
when = "speed > 0.10"

[[transitions]]
from = "run"
to = "idle"
when = "speed <= 0.1"

[[transitions]]
from = ["idle", "run"]
to = "jump"
when = "leap and grounded and weapon == 'sword'"
`;

export const nested = `format = 1
source = "hero.aseprite"

[parameters]
grounded = true
vy = 0.0
hurt = { trigger = true }

[states]
idle = {}
hurt = { then = "idle" }

[[transitions]]
from = "idle"
to = "air"
when = "!grounded"

[states.air]
then = "idle"
initial = "fall"
entry = [{ to = "jump", when = "vy < 0" }]
states = { jump = { then = "fall" }, fall = {}, land = { then = "exit" } }
transitions = [{ from = "*", to = "land", when = "grounded" }]

[[transitions]]
from = "fall"
to = "hurt"
when = "hurt"
`;

/** States in a ring, with further transitions to near and to distant ones. */
export function crowded(states: number, transitions: number): string {
  const names = Array.from({ length: states }, (_, index) => `s${index} = { clip = "idle" }`);
  const links = Array.from({ length: transitions }, (_, index) => {
    const [from, round] = [index % states, Math.floor(index / states)];
    const step = [1, 2 + (from % 5), 7 + (from % 11)][round] ?? 1 + ((from * 37) % (states - 1));
    return `[[transitions]]\nfrom = "s${from}"\nto = "s${(from + step) % states}"\nwhen = "go == ${index + 1}"\n`;
  });
  return `format = 1\nsource = "hero.aseprite"\n\n[parameters]\ngo = 0.0\n\n[states]\n${names.join('\n')}\n\n${links.join('\n')}`;
}

/** Opens a text as `hero.toml`. */
export async function openText(text: string, files: Setup['files'] = {}): Promise<[Editor, Author]> {
  const editor = await openEditor({
    open: 'hero.toml',
    copy: ['hero.aseprite'],
    files: { 'hero.toml': text, ...files },
  });
  return [editor, new Author(editor)];
}
