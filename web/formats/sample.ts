import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

export const upTo = (count: number): Float64Array => {
  const places = new Float64Array(count);
  for (let at = 0; at < count; at++) places[at] = at;
  return places;
};

/**
 * `count` places out of `among`, in order, with every choice equally likely. A stride would keep
 * time with rows that alternate, such as queries and passages.
 */
export function sampleRows(count: number, among: number, seed: number): Float64Array {
  if (count === among) return upTo(count);
  const random = xoroshiro128plus(seed);
  // Its first numbers are much alike for small seeds.
  random.jump();
  const places = new Float64Array(count);
  for (let [place, taken] = [0, 0]; taken < count; place++) {
    if (uniformFloat64(random) * (among - place) < count - taken) places[taken++] = place;
  }
  return places;
}
