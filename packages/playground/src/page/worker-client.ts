/** The page's side of the worker. Work cannot be interrupted, so stopping it means starting a new worker. */
import type { Answer, AnswerTo, Questions } from '../protocol.js';

/** How long unwanted work may go on. A new worker starts cold, so it is worth waiting a little. */
const PATIENCE_MILLISECONDS = 750;

/** Rejects the questions that a stopped worker had not answered. */
export class Stopped extends Error {}

export class WorkerClient {
  private worker: Worker | undefined;
  /** Oldest first, as the answers come. */
  private waiting: { resolve(value: unknown): void; reject(error: Error): void }[] = [];
  private lastAnswer: Promise<unknown> = Promise.resolve();
  private turn = 0;

  constructor(private readonly onBusy: (busy: boolean) => void) {}

  ask<K extends keyof Questions>(kind: K, ...[argument]: Parameters<Questions[K]>): AnswerTo<K> {
    const answer = new Promise((resolve, reject) => {
      (this.worker ??= this.start()).postMessage({ kind, argument });
      this.waiting.push({ resolve, reject });
      this.onBusy(true);
    });
    this.lastAnswer = answer.catch(() => undefined);
    return answer as AnswerTo<K>;
  }

  /** Asks in place of all that has been asked so far, which is stopped if it takes too long. */
  async askInstead<K extends keyof Questions>(kind: K, ...rest: Parameters<Questions[K]>): AnswerTo<K> {
    const turn = ++this.turn;
    const timer = setTimeout(() => this.terminate(new Stopped()), PATIENCE_MILLISECONDS);
    await this.lastAnswer;
    clearTimeout(timer);
    if (turn !== this.turn) throw new Stopped();
    return await this.ask(kind, ...rest);
  }

  /** The next worker knows nothing of the latest run. */
  stop(): void {
    this.turn++;
    this.terminate(new Stopped());
  }

  private terminate(reason: Error): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(reason);
    this.onBusy(false);
  }

  private start(): Worker {
    const worker = new Worker('worker.js', { type: 'module' });
    worker.addEventListener('message', ({ data }: MessageEvent<Answer>) => {
      if (worker !== this.worker) return;
      const { resolve, reject } = this.waiting.shift()!;
      if ('failure' in data) reject(new Error(data.failure));
      else resolve(data.value);
      this.onBusy(this.waiting.length > 0);
    });
    worker.addEventListener('error', ({ message }) => this.terminate(new Error(message ?? 'The worker did not load.')));
    return worker;
  }
}

/** Puts the answer to the latest of a view's questions on show, and drops those that it overtook. */
export class LatestAnswer {
  private serial = 0;

  constructor(private readonly fail: (message: string) => void) {}

  async show<T>(answer: Promise<T>, render: (value: T) => void): Promise<void> {
    const serial = ++this.serial;
    try {
      const value = await answer;
      if (serial === this.serial) render(value);
    } catch (error) {
      if (serial === this.serial && !(error instanceof Stopped)) this.fail((error as Error).message);
    }
  }

  forget(): void {
    this.serial++;
  }
}
