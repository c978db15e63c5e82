// Takes the place of what dockerode needs only for ssh and for building images. See tsup.config.ts.
export {};
