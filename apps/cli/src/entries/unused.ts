// Takes the place of what dockerode needs only for ssh and for building images. See bundling/unused-packages.ts.
export {};
