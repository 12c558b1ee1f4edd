import { ViewportPortal } from '@xyflow/react';
import { memo, type ReactNode } from 'react';

import type { Aim } from './elements';
import type { Curve } from './geometry';

/** Enough to spare the browser, and few enough that changing one redraws little. */
const bundles = 24;

/** A crowded graph's links, in a few paths. As elements of their own, a thousand make every frame slow. */
export const Backdrop = memo(function Backdrop({ curves }: { curves: readonly (Curve | null)[] }): ReactNode {
  const size = Math.ceil(curves.length / bundles);
  return (
    <ViewportPortal>
      <svg className="backdrop-links" aria-hidden>
        {Array.from({ length: bundles }, (_, index) => {
          const bundle = curves.slice(index * size, (index + 1) * size);
          return (
            <g key={index} className="link plain">
              <path className="line" d={bundle.map((curve) => curve?.line).join('')} />
              <path className="head" d={bundle.map((curve) => curve?.head).join('')} />
            </g>
          );
        })}
      </svg>
    </ViewportPortal>
  );
});

/** The link of the backdrop that a click would take. */
export function Aimed({ link, curve }: Aim): ReactNode {
  return (
    <ViewportPortal>
      <svg className="backdrop-links" aria-hidden>
        <g className="link near">
          <path className="line" d={curve.line} />
          <path className="head" d={curve.head} />
        </g>
      </svg>
      <span className="link-label truncate near" style={{ left: curve.middle.x, top: curve.middle.y }}>
        {link.label}
      </span>
    </ViewportPortal>
  );
}
