// The runtime's debugging lines, drawn over the model.

import * as THREE from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';

import { themeColor } from '../../theme/theme';
import type { LineKind, PosePicture } from '../protocol';
import type { Shown } from './options';

type Look = readonly [kind: LineKind, colour: `--${string}`, pixels: number, shownBy: keyof Shown];

const looks: readonly Look[] = [
  ['collider', '--hue-5', 1, 'Rig'],
  ['spring', '--hue-3', 2, 'Rig'],
  ['contact', '--hue-7', 2, 'Rig'],
  ['target', '--accent', 1, 'Rig'],
  ['warp', '--hue-6', 2, 'Warp targets'],
  ['wanted', '--hue-0', 3, 'Trajectories'],
  ['chosen', '--hue-2', 1.5, 'Trajectories'],
];

export class Lines extends THREE.Group {
  private readonly parts = looks.map((look, index) => {
    const material = new LineMaterial({ linewidth: look[2], depthTest: false, transparent: true });
    const lines = Object.assign(new LineSegments2(undefined, material), { renderOrder: 2 + index });
    return { look, lines };
  });

  constructor() {
    super();
    this.add(...this.parts.map(({ lines }) => lines));
  }

  paint(): void {
    for (const { look, lines } of this.parts) lines.material.color.set(themeColor(look[1]));
  }

  draw(pose: PosePicture, shown: Shown): void {
    for (const { look, lines } of this.parts) {
      const ends = pose.lines[look[0]];
      lines.visible = ends !== undefined && shown[look[3]];
      if (!ends || !lines.visible) continue;
      lines.geometry.dispose();
      lines.geometry = new LineSegmentsGeometry().setPositions(ends.flat());
    }
  }
}
