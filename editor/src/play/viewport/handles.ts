// What can be dragged on a model: IK targets, warp targets, and the character itself.

import * as THREE from 'three';

import { rounded } from '../drag';
import type { Cast, Pair, PosePicture, Quad, Triple } from '../protocol';
import { play, usePlay } from '../store';
import type { Shown } from './options';
import { jointPlace, type Stage } from './stage';

/** What is held down while a handle is moved. */
export interface Modifiers {
  readonly shiftKey: boolean;
  readonly altKey: boolean;
}

export interface Handle {
  readonly kind: 'ik' | 'warp' | 'place';
  readonly label: string;
  readonly help: string;
  /** In the world. */
  readonly at: Triple;
  readonly isSet: boolean;
  /** By pixels of the screen, from where it was when this was made. */
  readonly move: (by: Pair, held: Modifiers) => void;
  readonly release: { readonly label: string; readonly run: () => void };
}

const up = new THREE.Vector3(0, 1, 0);
const placing = 'Drag it along the floor, with Shift up and down, or with Alt round.';

function tidy([x, y, z]: Triple): Triple {
  return [rounded(x, 4), rounded(y, 4), rounded(z, 4)];
}

function toWorld({ position, rotation }: PosePicture): THREE.Matrix4 {
  return new THREE.Matrix4()
    .makeRotationFromQuaternion(new THREE.Quaternion(...rotation))
    .setPosition(...position);
}

function through(matrix: THREE.Matrix4, point: Triple): Triple {
  return new THREE.Vector3(...point).applyMatrix4(matrix).toArray();
}

function own<T>(table: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** What a move makes of a place in the world: another position, or another rotation. */
function placed(
  stage: Stage,
  at: Triple,
  rotation: Quad,
  by: Pair,
  held: Modifiers,
): { position: Triple } | { rotation: Quad } {
  if (held.altKey) {
    const turn = new THREE.Quaternion().setFromAxisAngle(up, THREE.MathUtils.degToRad(by[0]));
    return { rotation: turn.multiply(new THREE.Quaternion(...rotation)).toArray() };
  }
  return {
    position: tidy(held.shiftKey ? [at[0], stage.shifted(at, [0, by[1]])[1], at[2]] : stage.slid(at, by)),
  };
}

function ikHandle(stage: Stage, pose: PosePicture, { name, tip, aims }: Cast['chains'][number]): Handle {
  const [[x, y, z], set] = [jointPlace(pose, tip), own(pose.targets, name)];
  const inModel: Triple = set ?? [x, y, aims ? z + stage.size / 3 : z];
  const aim = (by: Pair, weight: number): void => {
    // The character may walk on during a drag.
    const now = toWorld(usePlay.getState().picture?.pose ?? pose);
    const position = tidy(through(now.clone().invert(), stage.shifted(through(now, inModel), by)));
    play.input({ ik: { [name]: { position, weight } } });
  };
  return {
    kind: 'ik',
    label: `IK target ${name}`,
    help: 'Drag it, or use the arrow keys.',
    at: through(toWorld(pose), inModel),
    isSet: set !== undefined,
    move: (by) => aim(by, 1),
    release: { label: 'Let go', run: () => aim([0, 0], 0) },
  };
}

/** Until it is set, it waits in front of the character, `aside` from the others. */
function warpHandle(stage: Stage, pose: PosePicture, name: string, aside: number): Handle {
  const set = own(pose.warps, name);
  const at = set?.position ?? tidy(through(toWorld(pose), [(aside * stage.size) / 3, 0, stage.size / 2]));
  const rotation = set?.rotation ?? null;
  return {
    kind: 'warp',
    label: `Warp target ${name}`,
    help: placing,
    at,
    isSet: set !== undefined,
    move(by, held) {
      const change = placed(stage, at, rotation ?? pose.rotation, by, held);
      play.input({ warp: { [name]: { position: at, rotation, ...change } } });
    },
    release: { label: 'Let go', run: () => play.input({ warp: { [name]: null } }) },
  };
}

function placeHandle(stage: Stage, { position, rotation }: PosePicture): Handle {
  const start = { position: [0, 0, 0] as Triple, rotation: [0, 0, 0, 1] as Quad, teleport: true };
  return {
    kind: 'place',
    label: 'The character’s place',
    help: placing,
    at: position,
    isSet: false,
    move: (by, held) => play.input({ transform: placed(stage, position, rotation, by, held) }),
    release: { label: 'Put back', run: () => play.input({ transform: start }) },
  };
}

export function handlesOf(stage: Stage, pose: PosePicture, { chains, warps }: Cast, shown: Shown): Handle[] {
  const middle = (warps.length - 1) / 2;
  return [
    ...(shown.Place ? [placeHandle(stage, pose)] : []),
    ...(shown['Warp targets'] ? warps.map((name, at) => warpHandle(stage, pose, name, at - middle)) : []),
    ...(shown['IK targets'] ? chains.map((chain) => ikHandle(stage, pose, chain)) : []),
  ];
}
