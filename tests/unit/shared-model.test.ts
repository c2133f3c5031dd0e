import { expect, test, vi } from "vitest";
import { SharedModel } from "../../web/kit/model/shared-model.ts";

const SITE = { from: "site", host: "blog.example", bytes: 135, kept: 0 };
const HUB = { from: "hub", host: "huggingface.co", bytes: 269, kept: 0 };
const CACHE = { from: "cache", host: "", bytes: 0, kept: 135 };
const settle = () => new Promise((go) => setTimeout(go));

/** A page that has seen a figure. `world.offer` is what would be found, and loads end by hand. */
async function pageOffering(offer) {
  const world = { offer, loads: [] };
  const shared = new SharedModel({
    async find() {
      const found = world.offer;
      return { ...found, load: async () => found };
    },
    async start(load, watch) {
      const offer = await load();
      return await new Promise((finish, fail) =>
        world.loads.push({ offer, load, ...watch, finish, fail }),
      );
    },
    forget: async () => void (world.offer = SITE),
  });
  const act = async (action) => {
    action();
    await settle();
    return shared.state;
  };
  await act(() => shared.seen());
  return { shared, world, act, press: () => act(() => shared.accept()) };
}

test("nothing loads before a press, and then the model loads once for all who follow it", async () => {
  const { shared, world, act, press } = await pageOffering(SITE);
  const heard = [vi.fn(), vi.fn()];
  for (const follower of heard) shared.follow(() => follower(shared.current));
  expect(await act(() => shared.seen())).toMatchObject({ phase: "offered", offer: SITE });
  expect(world.loads).toEqual([]);

  await press();
  expect(await act(() => world.loads[0].onProgress({ loaded: 1, total: 4 }))).toMatchObject({
    share: 0.25,
  });
  const model = {};
  await act(() => world.loads[0].finish(model));
  // The loader runs again after a crash, which must not take the model from the figures.
  await act(() => world.loads[0].onProgress({ loaded: 1, total: 4 }));
  expect(world.loads).toHaveLength(1);
  for (const follower of heard) expect(follower).toHaveBeenLastCalledWith(model);
});

test.each([
  ["another host", HUB, SITE],
  ["the hub", SITE, HUB],
  ["more bytes", { ...SITE, bytes: 50, kept: 85 }, SITE],
  ["a download at all", { ...CACHE }, SITE],
])("a press never leads to %s than the button said", async (_what, said, found) => {
  const { shared, world, act, press } = await pageOffering(said);
  await act(() => shared.cancel());
  world.loads.length = 0;
  world.offer = found;
  expect(await press()).toMatchObject({ phase: "offered", offer: found, moved: true });
  expect(world.loads).toEqual([]);
  await press();
  expect(world.loads.map(({ offer }) => offer)).toEqual([found]);
});

test("a kept model starts by itself, but not again once cancelled or removed", async () => {
  const { shared, world, act, press } = await pageOffering(CACHE);
  await act(() => shared.cancel());
  expect(world.loads[0].signal.aborted).toBe(true);
  const [late, model] = [{ close: vi.fn() }, { close: vi.fn() }];
  await act(() => world.loads[0].finish(late));
  expect(late.close).toHaveBeenCalled();
  expect(await act(() => shared.seen())).toMatchObject({ phase: "offered", offer: CACHE });

  await press();
  await act(() => world.loads[1].finish(model));
  expect(await act(() => shared.remove())).toMatchObject({ offer: SITE, removed: true });
  expect(model.close).toHaveBeenCalled();
  expect(world.loads).toHaveLength(2);
});

test("a failure gives its reason, and offers the rest from the same site", async () => {
  const { world, act, press } = await pageOffering(SITE);
  await press();
  world.offer = { ...SITE, bytes: 35, kept: 100 };
  expect(await act(() => world.loads[0].fail(new Error("Cut off.")))).toMatchObject({
    phase: "failed",
    reason: "Cut off.",
    offer: { bytes: 35 },
  });
  await press();
  // Offline, the site cannot be reached and only the hub is left to offer.
  world.offer = HUB;
  expect((await act(() => world.loads[1].fail(new Error("Offline.")))).offer).toMatchObject({
    from: "site",
    bytes: 35,
  });
  world.offer = { ...HUB, siteIsDown: true, note: "Cannot reach blog.example." };
  expect(await press()).toMatchObject({
    phase: "failed",
    reason: "Cannot reach blog.example.",
    offer: { from: "site", bytes: 35 },
  });
});

test("after a crash the model reloads from the cache, but never downloads without a press", async () => {
  const { shared, world, act, press } = await pageOffering(HUB);
  await press();
  const model = { close: vi.fn() };
  await act(() => world.loads[0].finish(model));
  world.offer = CACHE;
  expect(await world.loads[0].load()).toBe(CACHE);
  expect(shared.current).toBe(model);

  world.offer = HUB;
  await expect(world.loads[0].load()).rejects.toThrow(/must be downloaded again/);
  expect(shared.state).toMatchObject({ phase: "failed", offer: HUB });
  expect(model.close).toHaveBeenCalled();
});
