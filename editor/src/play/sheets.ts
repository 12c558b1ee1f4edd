// The pixels of sheets. A sheet's never change, so each page is fetched once.

import { addressOf } from './line';

/** Each change of the art brings new sheets, so those that were asked for longest ago are let go. */
const mostKept = 64;
const images = new Map<string, Promise<ImageBitmap | null>>();

async function load(route: string): Promise<ImageBitmap | null> {
  const response = await fetch(addressOf(route));
  return response.status === 200 ? createImageBitmap(await response.blob()) : null;
}

/** Null for a page that has no pixels, as where a grid lies on the host's own texture. */
export function sheetImage(sheet: number, page: number): Promise<ImageBitmap | null> {
  const route = `sheets/${sheet}/${page}`;
  const image = images.get(route) ?? load(route).catch(() => null);
  images.delete(route);
  images.set(route, image);
  for (const old of [...images.keys()].slice(0, -mostKept)) images.delete(old);
  return image;
}
