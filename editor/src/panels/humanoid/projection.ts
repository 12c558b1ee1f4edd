// Where a rig's joints are drawn: upright and from its front, whatever its file's axes and unit.

import type { Pair, Triple } from '../../play/protocol';
import type { Rig } from './rigs';

const origin: Triple = [0, 0, 0];
const minus = (a: Triple, b: Triple): Triple => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const dot = (a: Triple, b: Triple): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

function cross([ax, ay, az]: Triple, [bx, by, bz]: Triple): Triple {
  return [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
}

/** The axis along which one role's joint rests from another's, if the rig has both. */
function axisOf(rig: Rig, to: string, from: string): Triple | undefined {
  const [a, b] = [to, from].map((role) => rig.rest[rig.joints.findIndex((joint) => joint.role === role)]);
  if (!a || !b) return undefined;
  const way = minus(a, b);
  const longest = way.findIndex((part) => Math.abs(part) === Math.max(...way.map(Math.abs)));
  return way.map((part, axis) => (axis === longest ? Math.sign(part) : 0)) as Triple;
}

function isWithin(rig: Rig, joint: number | null, top: number): boolean {
  while (joint !== null && joint > top) joint = rig.joints[joint]?.parent ?? null;
  return joint === top;
}

/**
 * A place from −1 to 1 for each joint at or below the one with the role `focus`, or for all of them.
 * The view is `yaw` radians round from the front, and goes along with the rig.
 */
export function project(rig: Rig, pose: readonly Triple[], yaw: number, focus: string): (Pair | null)[] {
  const up = axisOf(rig, 'head', 'leftFoot') ?? [0, 1, 0];
  const left = axisOf(rig, 'leftUpperLeg', 'rightUpperLeg') ?? [1, 0, 0];
  const ahead = cross(left, up);
  const top = rig.joints.findIndex((joint) => joint.role === focus);
  const shown = rig.joints.map((_, joint) => top < 0 || isWithin(rig, joint, top));
  const anchor = top < 0 ? rig.joints.findIndex((joint) => joint.role === 'hips') : top;
  const [resting, centre] = [rig.rest[anchor] ?? origin, pose[anchor] ?? origin];
  const rests = rig.rest.filter((_, joint) => shown[joint]);
  const reach = rests.reduce((most, place) => Math.max(most, Math.hypot(...minus(place, resting))), 1e-6);
  // A hand is seen from above, where its fingers lie apart.
  const tilt = top < 0 ? 0 : 1;
  const middle = top < 0 ? (rig.poses[0]?.[anchor] ?? resting) : centre;
  return pose.map((place, joint): Pair | null => {
    if (!shown[joint]) return null;
    const [x, z] = [dot(minus(place, centre), left), dot(minus(place, centre), ahead)];
    const depth = z * Math.cos(yaw) + x * Math.sin(yaw);
    const y = dot(minus(place, middle), up) * Math.cos(tilt) - depth * Math.sin(tilt);
    return [(x * Math.cos(yaw) - z * Math.sin(yaw)) / reach, -y / reach];
  });
}
