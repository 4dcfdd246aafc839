// The connection to the server. It mends itself, and the server then sends everything afresh.

/** @import { Request, Update } from "./messages.js" */

const PING = 5000; // milliseconds
const PATIENCE = 3 * PING; // of silence, after which a connection counts as lost
const LONGEST_WAIT = 3000; // between attempts

export class Link {
  /** @type {WebSocket | undefined} */ #socket;
  #lastHeard = 0;
  #failures = 0;
  #isEnded = false;

  /**
   * @param {string} address
   * @param {{greeting: () => object, onUpdate: (update: Update) => void, onStatus: (isUp: boolean) => void}} hooks
   */
  constructor(address, hooks) {
    this.address = address;
    this.hooks = hooks;
    let hasPinged = false; // timers stand still in a sleeping tab, so silence alone proves nothing
    setInterval(() => {
      if (hasPinged && Date.now() - this.#lastHeard > PATIENCE) this.#lose();
      hasPinged = Date.now() - this.#lastHeard > PING;
      if (hasPinged) this.send({ do: "ping" });
    }, PING);
    this.#connect();
  }

  /** Nothing is kept for later, when it might mean something else. @param {Request} request */
  send(request) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket?.send(JSON.stringify(request));
    return isOpen;
  }

  end() {
    this.#isEnded = true;
    this.#lose();
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(this.address));
    let isUp = false;
    this.#lastHeard = Date.now();
    socket.onopen = () => socket.send(JSON.stringify(this.hooks.greeting()));
    socket.onclose = () => this.#lose();
    socket.onmessage = ({ data }) => {
      this.#lastHeard = Date.now();
      this.#failures = 0;
      if (!isUp) this.hooks.onStatus((isUp = true));
      this.hooks.onUpdate(JSON.parse(data));
    };
  }

  #lose() {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = undefined;
    socket.onclose = socket.onmessage = null;
    socket.close();
    if (this.#isEnded) return;
    this.hooks.onStatus(false);
    setTimeout(() => this.#connect(), Math.min(250 * 2 ** this.#failures++, LONGEST_WAIT) * (0.5 + Math.random() / 2));
  }
}
