import { layersOf } from '../model/machine';
import { selectionMenu } from '../model/menus';
import { additionsTo, listedKeys, namesUnder } from '../panels/document/additions';
import type { KeyPath } from '../server/protocol';
import { currentView, reveal } from '../store/editor';
import { askPick } from '../widgets/Dialog';
import { type Action, actionsOf, type MenuItem } from '../widgets/Menu';
import { describeKeys } from '../widgets/shortcuts';

/** Goes to anything in the document, or runs any command, by typing its name. */
export async function showPalette(commands: readonly MenuItem[]): Promise<void> {
  const place = (path: KeyPath, help: string): Action => ({
    label: String(path.at(-1)),
    help,
    run: () => reveal(path),
  });
  const found = [
    ...layersOf(currentView()).flatMap((layer) =>
      [...layer.states.values()].map((state) => place(state.path, `state of ${layer.name}`)),
    ),
    ...listedKeys().flatMap((key) => namesUnder(key).map((name) => place([key, name], key))),
    ...listedKeys().flatMap((key) =>
      additionsTo(key).map((action) => ({ ...action, label: `Add: ${action.label}`, help: key })),
    ),
    ...actionsOf([
      ...selectionMenu().filter((item) => item !== 'separator' && !item.items),
      ...commands,
    ]).filter((action) => !action.disabled),
  ];
  const offers = found.map(({ label, keys, help }, index) => ({
    value: String(index),
    label,
    detail: keys ? describeKeys(keys) : help,
  }));
  const picked = await askPick({
    label: 'Go to anything',
    placeholder: 'A state, a clip, a parameter or a command',
    offers,
  });
  if (picked !== null) found[Number(picked)]?.run?.();
}
