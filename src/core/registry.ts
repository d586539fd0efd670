import type { BenchmarkEvalDefinition } from "./eval.ts";
import { InputError } from "./input-error.ts";
import type { StrategyDefinition } from "./strategy.ts";

export type AnyStrategy = StrategyDefinition<unknown, unknown, unknown>;

/** Evals load on first use, so that a command pays only for the one it works on. */
export type EvalLoader = () => Promise<BenchmarkEvalDefinition>;

/** Makes a strategy once its eval has loaded, from those that the eval has so far. */
export type StrategyMaker = (existing: readonly AnyStrategy[]) => AnyStrategy;

/** Strategies that an eval has unless it, or the config, has one of the same id. */
export type StockLoader = (definition: BenchmarkEvalDefinition) => Promise<readonly AnyStrategy[]>;

export const DEFAULT_EVAL = "recognition";

export class Registry {
  readonly #loaders = new Map<string, EvalLoader>();
  readonly #stockLoaders = new Map<string, StockLoader>();
  readonly #addedStrategies = new Map<string, StrategyMaker[]>();
  readonly #loaded = new Map<string, Promise<BenchmarkEvalDefinition>>();

  get evalIds(): string[] {
    return [...this.#loaders.keys()];
  }

  addEval(evalId: string, load: EvalLoader, loadStock?: StockLoader): void {
    if (this.#loaders.has(evalId)) {
      throw new InputError(`Two evals are called "${evalId}". Give yours another evalId.`);
    }
    this.#loaders.set(evalId, load);
    if (loadStock) this.#stockLoaders.set(evalId, loadStock);
  }

  addStrategy(evalId: string, make: StrategyMaker): void {
    this.#loaderOf(evalId);
    this.#addedStrategies.set(evalId, [...(this.#addedStrategies.get(evalId) ?? []), make]);
    this.#loaded.delete(evalId);
  }

  async getEval(evalId: string): Promise<BenchmarkEvalDefinition> {
    const loaded = this.#loaded.get(evalId) ?? this.#load(evalId, this.#loaderOf(evalId));
    this.#loaded.set(evalId, loaded);
    return loaded;
  }

  getEvals(): Promise<BenchmarkEvalDefinition[]> {
    return Promise.all(this.evalIds.map((evalId) => this.getEval(evalId)));
  }

  async getStrategy(evalId: string, strategyId: string): Promise<AnyStrategy> {
    const { strategies } = await this.getEval(evalId);
    const strategy = strategies.find(({ id }) => id === strategyId);
    if (strategy) return strategy;
    const known = strategies.map(({ id }) => id).join(", ");
    throw new InputError(
      `The eval "${evalId}" has no strategy "${strategyId}". Choose from ${known}.`,
    );
  }

  #loaderOf(evalId: string): EvalLoader {
    const load = this.#loaders.get(evalId);
    if (load) return load;
    throw new InputError(`There is no eval "${evalId}". Choose from ${this.evalIds.join(", ")}.`);
  }

  async #load(evalId: string, load: EvalLoader): Promise<BenchmarkEvalDefinition> {
    const definition = await load();
    const strategies = [...definition.strategies];
    const stock = (await this.#stockLoaders.get(evalId)?.(definition)) ?? [];
    const withStock = (): AnyStrategy[] => [
      ...strategies,
      ...stock.filter(({ id }) => !strategies.some((own) => own.id === id)),
    ];
    for (const make of this.#addedStrategies.get(evalId) ?? []) strategies.push(make(withStock()));
    const ids = strategies.map(({ id }) => id);
    const doubled = ids.find((id, index) => ids.indexOf(id) !== index);
    if (doubled) {
      throw new InputError(
        `The eval "${evalId}" has two strategies called "${doubled}". Give yours another id.`,
      );
    }
    return { ...definition, strategies: withStock() };
  }
}
