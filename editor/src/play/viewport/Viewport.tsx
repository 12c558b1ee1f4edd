import './viewport.css';

import { Eye, Focus, Image, SquareDashed, X } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';

import { Button, IconButton } from '../../widgets/Button';
import { Empty } from '../../widgets/Empty';
import { Menu, type MenuItem } from '../../widgets/Menu';
import type { Picture } from '../protocol';
import { play, usePlay } from '../store';
import { Transport } from '../Transport';
import { type Shown, useShown } from './options';
import { nameAndAddBox, SpriteView } from './SpriteView';

// A game of sprites never loads three.js.
const ModelView = lazy(() => import('./ModelView'));

function Caption(): ReactNode {
  const audition = usePlay((state) => state.audition);
  const playing = usePlay(({ report }) => report?.layers[0]?.state ?? report?.layers[0]?.clip);
  const frame = usePlay((state) => state.picture?.canvas?.frame);
  const where = frame === undefined ? '' : ` · ${frame}`;
  if (!audition) return <span className="truncate muted viewport-caption">{playing && playing + where}</span>;
  return (
    <Button
      look="quiet"
      className="viewport-caption"
      title="Back to the run"
      onClick={() => play.audition(null)}
    >
      <span className="truncate">{audition.clip + where}</span>
      <X />
    </Button>
  );
}

function Blank(): ReactNode {
  const blank = usePlay((state) => state.blank);
  const attachment = usePlay((state) => state.attachment);
  const hasRun = usePlay((state) => state.cast !== null);
  const ofGame = attachment?.watched
    ? 'This animator plays another document. Open that one to see it.'
    : 'Choose one of the game’s animators in Play.';
  const ofPreview = hasRun
    ? 'Give the document some art as its source, and a state that plays a clip of it.'
    : 'The character appears once the document has no errors.';
  return (
    <Empty icon={Image} title="Nothing to show">
      {blank ?? (attachment && !attachment.matches ? ofGame : ofPreview)}
    </Empty>
  );
}

function shownItems(
  picture: Picture | null,
  hidden: readonly string[],
  hide: (layers: string[]) => void,
): MenuItem[] {
  const shown = useShown.getState();
  const labels: (keyof Shown)[] = picture?.pose
    ? ['Meshes', 'Bones', 'Rig', 'Root path', 'Trajectories', 'IK targets', 'Warp targets', 'Place']
    : ['Hitboxes', 'Pivot'];
  const layers = [...new Set(picture?.sprites.map((sprite) => sprite.layer))].map((layer) => ({
    label: `Layer ${layer}`,
    checked: !hidden.includes(layer),
    run: () => hide(hidden.includes(layer) ? hidden.filter((it) => it !== layer) : [...hidden, layer]),
  }));
  return [
    ...labels.map((label) => ({
      label,
      checked: shown[label],
      run: () => useShown.setState({ [label]: !shown[label] }),
    })),
    ...(layers.length > 0 ? ['separator' as const, ...layers] : []),
  ];
}

export function Viewport(): ReactNode {
  const picture = usePlay((state) => state.picture);
  const cast = usePlay((state) => state.cast);
  const [fits, setFits] = useState(0);
  const [isDrawing, setDrawing] = useState(false);
  const [hiddenLayers, setHiddenLayers] = useState<readonly string[]>([]);
  // A state that shows nothing should not cost the camera its place.
  const [hadSprites, setHadSprites] = useState(false);
  if (!hadSprites && picture?.sprites.length) setHadSprites(true);
  const canvas = picture?.canvas;
  return (
    <>
      <div className="toolbar">
        <Transport />
        <Caption />
        <span className="grow" />
        {canvas && (
          <IconButton
            icon={SquareDashed}
            label="Draw a box"
            pressed={isDrawing}
            onClick={(event) => {
              play.setPlaying(false);
              useShown.setState({ Hitboxes: true });
              // From the keyboard there is no drag, so it starts as a square to be nudged.
              if (event.detail === 0) void nameAndAddBox(canvas, [0, 0, 8, 8]);
              else setDrawing(!isDrawing);
            }}
          />
        )}
        <IconButton icon={Focus} label="Fit the character" onClick={() => setFits(fits + 1)} />
        <Menu items={() => shownItems(picture, hiddenLayers, setHiddenLayers)}>
          <IconButton icon={Eye} label="Show" />
        </Menu>
      </div>
      {picture?.pose && cast ? (
        <Suspense>
          <ModelView key={fits} pose={picture.pose} cast={cast} />
        </Suspense>
      ) : picture && hadSprites ? (
        <SpriteView
          key={fits}
          picture={picture}
          hiddenLayers={hiddenLayers}
          isDrawing={isDrawing}
          onDrawn={() => setDrawing(false)}
        />
      ) : (
        <Blank />
      )}
    </>
  );
}
