import type { ReactNode } from 'react';

import type { Pair } from '../../play/protocol';
import { askPick } from '../../widgets/Dialog';
import { project } from './projection';
import type { Joint, Rig, Rigs } from './rigs';

/** Joints nearer than this cannot be told apart by a click. */
const touching = 0.025;
const none = 'No role';

interface Props {
  readonly title: string;
  readonly rig: Rig;
  readonly roles: Rigs['roles'];
  /** From 0 to 1 through the clip, or null for the rest pose. */
  readonly progress: number | null;
  readonly yaw: number;
  readonly focus: string;
  readonly onRole: (joint: Joint, role: string | null) => void;
}

function sideOf({ role }: Joint): string {
  return role === null ? 'none' : (/^left|^right/.exec(role)?.[0] ?? 'middle');
}

export function RigView({ title, rig, roles, progress, yaw, focus, onRole }: Props): ReactNode {
  const pose = progress === null ? undefined : rig.poses[Math.round(progress * (rig.poses.length - 1))];
  const places = project(rig, pose ?? rig.rest, yaw, focus);
  const holder = (role: string): Joint | undefined => rig.joints.find((joint) => joint.role === role);
  const missing = roles.filter(({ name, required }) => required && !holder(name)).map(({ name }) => name);

  async function choose(clicked: Joint, [x, y]: Pair): Promise<void> {
    const isNear = (at?: Pair | null): boolean => !!at && Math.hypot(at[0] - x, at[1] - y) < touching;
    const near = rig.joints.filter((_, index) => isNear(places[index]));
    const offers = near.map(({ name, role }) => ({ value: name, detail: role ?? undefined }));
    const name = near.length > 1 ? await askPick({ label: 'Which joint?', offers }) : clicked.name;
    const joint = near.find((it) => it.name === name);
    if (!joint) return;
    const all = roles.map((role) => ({ value: role.name, detail: holder(role.name)?.name }));
    const first = all.filter(({ value }) => missing.includes(value));
    const role = await askPick({
      label: `The role of ${joint.name}`,
      offers: [...first, ...(joint.role ? [none] : []), ...all.filter((it) => !first.includes(it))],
    });
    if (role !== null) onRole(joint, role === none ? null : role);
  }

  const drawn = rig.joints.flatMap((joint, index) => {
    const at = places[index];
    return at ? [{ joint, at, from: places[joint.parent ?? -1], index }] : [];
  });
  return (
    <figure className="rig" aria-label={title}>
      <figcaption className="truncate muted">{title}</figcaption>
      <svg viewBox="-1.2 -1.2 2.4 2.4">
        {drawn.map(
          ({ joint, at, from, index }) =>
            from && (
              <line
                key={index}
                data-side={joint.role === 'hips' ? 'none' : sideOf(joint)}
                x1={from[0]}
                y1={from[1]}
                x2={at[0]}
                y2={at[1]}
              />
            ),
        )}
        {drawn.map(({ joint, at, index }) => (
          <circle
            key={index}
            role="button"
            tabIndex={0}
            aria-label={`${joint.name}: ${joint.role ?? 'no role'}`}
            data-side={sideOf(joint)}
            cx={at[0]}
            cy={at[1]}
            r={joint.role ? 0.022 : 0.015}
            onClick={() => void choose(joint, at)}
            onKeyUp={(event) => event.key === ' ' && void choose(joint, at)}
          >
            <title>{joint.role ? `${joint.role}: ${joint.name}` : joint.name}</title>
          </circle>
        ))}
      </svg>
      {missing.length > 0 && <p className="rig-missing">Click a joint for: {missing.join(', ')}</p>}
    </figure>
  );
}
