import { Image, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';

import type { DocumentView } from '../../server/protocol';
import { setValue } from '../../store/session';
import { Button } from '../../widgets/Button';
import { askPick } from '../../widgets/Dialog';
import { Empty } from '../../widgets/Empty';
import { offersAt } from '../inspector/offers';

/** What an empty graph says to do. */
export function FirstStep({ view, addState }: { view: DocumentView; addState: () => void }): ReactNode {
  const addArt = async (): Promise<void> => {
    const offers = offersAt(view, 'Source.file', ['source'])?.names ?? [];
    const file = await askPick({ label: 'A file of art', offers, open: true });
    if (file !== null) setValue(['source'], file);
  };
  if (view.value.source === undefined && view.names.clips.length === 0) {
    return (
      <Empty
        icon={Image}
        title="No art yet"
        action={
          <Button look="primary" onClick={() => void addArt()}>
            Add art
          </Button>
        }
      >
        The tags of a sprite file and the animations of a model become clips, for states to play.
      </Empty>
    );
  }
  return (
    <Empty
      icon={Workflow}
      title="No states yet"
      action={
        <Button look="primary" onClick={addState}>
          Add a state
        </Button>
      }
    >
      A state plays a clip. Add two, then drag from the dot on one to the other to make a transition.
    </Empty>
  );
}
