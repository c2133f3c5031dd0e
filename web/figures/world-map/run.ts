/** The census of towns. The figure and its recordings both come from here. */
import type { Census, CensusRequest } from "#generated/model/bindings.ts";
import type { LanguageModel } from "../../engine/model/language-model.ts";
import type { State } from "../../engine/runtime/operation.ts";
import { rounded } from "../../kit/model/answer.ts";
import { quizOf, type World } from "../../kit/world/world.ts";
import { LEAST_COUNTED } from "./settings.ts";

export interface Count extends Omit<Census, "placed"> {
  /** For each town so far, the country that it gets or −1, and that name's probability. */
  said: number[];
  sure: number[];
}

export function requestOf(world: World): CensusRequest {
  const bands = world.bands.map(({ least, towns: size }, band) => {
    const own = world.towns.filter(
      ({ population }) => world.bands.findIndex((one) => population >= one.least) === band,
    );
    return {
      size,
      towns: own.map(({ name, country }) => ({ name, country })),
      invented: own.flatMap(({ twin, country }) => (twin ? { name: twin, country } : [])),
      counted: least >= LEAST_COUNTED,
    };
  });
  return { ...quizOf(world), bands };
}

export function countOf({ placed, ...rest }: Census): Count {
  return {
    ...rounded(rest),
    said: placed.map(({ country }) => country),
    sure: placed.map(({ probability }) => Number(probability.toFixed(3))),
  };
}

/** A live census. It outlasts the figure's jobs, so that typing a town does not start it again. */
export class Counting {
  state: State<Census> = { progress: 0, result: undefined };
  readonly #states: AsyncGenerator<State<Census>, void>;

  constructor(model: LanguageModel, world: World) {
    this.#states = model.states("census", requestOf(world));
  }

  get count(): Count {
    return countOf(this.state.result ?? { placed: [], bands: [], known: null });
  }

  /** Goes on until more towns have been placed. */
  async advance(): Promise<void> {
    const { result } = this.state;
    while (this.state.result === result && this.state.progress < 1) {
      const { value } = await this.#states.next();
      if (!value && this.state.progress < 1) throw new Error("The count was broken off.");
      this.state = value ?? this.state;
    }
  }

  drop(): void {
    void this.#states.return();
  }
}
