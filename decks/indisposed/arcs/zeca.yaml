# Zeca, who knew first. He is a way to the lens and the ridge, and Mr Cole is a way out for him.

cards:
  - id: dinners
    title: The boots has a proposal
    pile: mornings
    priority: 3
    text: >
      Zeca is thirteen, and has noticed that the Professor's boots have nobody in them. He also observes that three
      meals a day are going up to Room Four, and that I cannot go on putting them down the aspidistra. He is prepared to
      help.

  - id: counting
    title: Zeca can count
    when: played(dinners) and turn >= 6 and place in [hotel, harbour]
    weight: 3
    text: >
      Zeca times the hotel's eggs in his head. I try him against the chronometer, and after three minutes they differ by
      half a second. He asks if it is an expensive one.
    choices:
      - id: timekeeper
        label: Make him timekeeper
        do: zeca += 1; drill += 2
        text: >
          He is to call the seconds with his back to the sun. He will be the one person on the island who does not see
          it.
      - id: teach
        label: Show him what else numbers do
        do: zeca += 3; nerve -= 1
        text: >
          By midnight he has the height of the church from its shadow, and wants to know who else has been told about
          this.

  - id: waistband
    title: Zeca is getting fat
    pile: mornings
    when: turn >= 24 and zeca >= staunch and not amelia_knows
    do: talk += 1
    text: >
      Zeca no longer meets in front. His mother, who knows what she gives him, has taken him to the priest. He has stood
      up to questioning, but he asks whether the Professor could go off pudding.

  - id: whaler_in
    title: A New Bedford whaler is taking on boys
    when: place == harbour and turn >= 22 and played(dinners)
    weight: 4
    text: >
      Zeca is in the line for the whaler, standing on a coil of rope to look sixteen. It is four years, and it is the
      only way off the island that he has heard of. His father went by it, as far as anyone knows.
    choices:
      - id: wage
        label: Offer him a wage, as Second Assistant
        needs: purse >= 2
        do: purse -= 2; zeca += 3; drill += 1
        text: >
          He asks who is First Assistant. I say that I am. "And who is it we assist?" says Zeca, but he gets off the
          rope.
      - id: age
        label: Tell the mate that he is thirteen
        do: zeca -= 2
        text: It is the first true thing I have said in public here, and he does not speak to me for three days.

  - id: zecas_sum
    title: Zeca has found a mistake
    when: chose(counting, teach) and zeca >= staunch
    weight: 5
    text: Zeca has found a seven for a one in my figures. He has been carrying it about for two days, not liking to say.
    choices:
      - id: credit
        label: Write "corrected by J. Medeiros" in the log
        do: zeca += 2; drill += 1
        text: >
          He asks who that is, and then goes red to the ears. Four words. I had always been given to understand that it
          was difficult.
      - id: quietly
        label: Put it right and say nothing
        do: drill += 2; zeca -= 3
        text: '"Quite so," I say. "I was coming to that." I even do the cough.'

  - id: milk_path
    title: The way the milk comes down
    tags: [company]
    when: place == hotel and zeca >= 3 and not knows_path
    weight: 2
    do: knows_path = true; place = ridge; nerve += 1
    text: >
      Zeca says that I look like something kept in a drawer, and takes me up behind the cemetery to where his
      grandmother had a field. It is raining in the town. Up here it has apparently not heard.

  - id: strike
    title: The tray comes back full
    pile: mornings
    when: zeca == 0 and not amelia_knows
    text: >
      Zeca has withdrawn his labour. The Professor has refused a whole octopus, and Dona Amélia is talking of having the
      door off.
    choices:
      - id: apologise
        label: Beg his pardon
        do: zeca += 3
        text: He has me say it again in the yard, where the other boys are.
      - id: eat
        label: Eat it myself
        do: nerve -= 2
        text: And the breakfast, and the luncheon. I had not appreciated what he was doing for us.

  - id: probationer
    title: The Company takes a boy every other year
    when: zeca >= staunch and cole >= 3 and place == station
    weight: 8
    text: >
      Three years' schooling at Lisbon, and boots of his own. Mr Cole can get Zeca the examination, but there must be a
      letter from a person of standing, and the Company has not heard of any women.
    choices:
      - id: forge
        label: The Professor has known him from birth
        do: zeca += 2; talk += 2
        text: >
          It is the only thing I ever put that name to with real pleasure. Zeca reads it, and asks if any of it could be
          made true.
      - id: cole
        label: Ask Mr Cole to sign it
        do: zeca += 2; cole -= 2
        text: >
          He had been saving his one favour from London, for his own promotion. He reads the letter twice, and corrects
          a comma, and signs.
