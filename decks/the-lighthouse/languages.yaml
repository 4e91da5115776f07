# After any change to the story's words, `storydeck strings . --update` brings `fr.po` up to it.
languages:
  source: en
  translations: {fr: fr.po}
  qualities: [oil, puff, dusk]    # a game would show these in a status bar
