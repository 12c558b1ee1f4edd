import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** What the viewport draws besides the character, by its label. The browser remembers it. */
export const useShown = create(
  persist(
    () => ({
      Hitboxes: true,
      Pivot: true,
      Meshes: true,
      Bones: false,
      'Root path': true,
      'IK targets': true,
      'Warp targets': true,
      Place: true,
      Rig: true,
      Trajectories: true,
    }),
    { name: 'kineo.viewport' },
  ),
);

export type Shown = ReturnType<typeof useShown.getState>;
