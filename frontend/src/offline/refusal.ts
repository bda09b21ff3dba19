/** What the viewer asked cannot be done, and the message says why. Any other error is a fault. */
export class Refusal extends Error {}
