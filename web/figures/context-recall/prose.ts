/** From The Adventures of Tom Sawyer, by Mark Twain (1876). */
export const PROSE =
  `When Tom awoke in the morning, he wondered where he was. He sat up and rubbed his eyes and
  looked around. Then he comprehended. It was the cool gray dawn, and there was a delicious
  sense of repose and peace in the deep pervading calm and silence of the woods. Not a leaf
  stirred; not a sound obtruded upon great Nature's meditation. Beaded dewdrops stood upon the
  leaves and grasses. A white layer of ashes covered the fire, and a thin blue breath of smoke
  rose straight into the air. Joe and Huck still slept. Now, far away in the woods a bird
  called; another answered; presently the hammering of a woodpecker was heard. Gradually the
  cool dim gray of the morning whitened, and as gradually sounds multiplied and life manifested
  itself. The marvel of Nature shaking off sleep and going to work unfolded itself to the musing
  boy.`.replace(/\s+/g, " ");
