/** The socket to the daemon. It tries each paired port in turn, and reconnects unaided. */
import type { ClientMessage, Problem, ServerMessage } from "../common/protocol";

const PROTOCOL = 1;
const RETRY_MILLISECONDS = 1000;

export interface Pairing {
  token: string;
  ports: number[];
}

export class Daemon {
  private ready = false;
  private socket: WebSocket | null = null;
  private refusal: Problem | null = null;

  constructor(
    private pairing: Pairing,
    private onMessage: (message: ServerMessage) => void,
    private onDown: (refusal: Problem | null) => void,
  ) {
    this.connect(0);
  }

  send(message: ClientMessage): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  private connect(index: number): void {
    const { token, ports } = this.pairing;
    const socket = new WebSocket(`ws://localhost:${ports[index]}/v1`);
    this.socket = socket;
    socket.onopen = () => this.send({ type: "hello", token, protocol: PROTOCOL });
    socket.onmessage = (event) => {
      const message: ServerMessage = JSON.parse(event.data);
      if (message.type === "ready") this.ready = true;
      if (this.ready) this.onMessage(message);
      else if (message.type === "error") this.refusal = message.error;
    };
    socket.onclose = () => {
      if (!this.ready && index + 1 < ports.length) return this.connect(index + 1);
      this.ready = false;
      this.onDown(this.refusal);
      this.refusal = null;
      setTimeout(() => this.connect(0), RETRY_MILLISECONDS);
    };
  }
}
