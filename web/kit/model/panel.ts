/** For the outline of a figure that uses the model: room for its button, on one line or two. */
export const MODEL_PANEL = { place: "above", height: { wide: 38, narrow: 76 } } as const;
