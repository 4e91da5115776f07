# How the story opens, and how to get about. Moving takes a day, which is what makes a place a choice.

cards:
  - id: landing
    title: One passenger short
    urgent: true
    when: turn == 0
    minutes: 2
    text: >
      Professor Lathbury went ashore at Madeira to buy a hat, and the ship sailed. So I have reached São Telmo with
      nineteen crates, {days_left} days before the eclipse of 1911, at which he is to photograph the planet Vulcan. If
      he cannot, I am to come straight home.


      I am Miss Orrell, his computer, at thirty shillings a week. I have done his sums for eleven years and his
      signature for nine, and I have never seen an eclipse.


      "And the Professor?" says the landlady, with the register open. Behind her, they are carrying his trunk upstairs.
    choices:
      - id: fever
        label: '"He is indisposed"'
        do: amelia += 1
        text: >
          Dona Amélia crosses herself and sends out for a hen. He is given Room Four, with the view. I get the box room.
      - id: thinking
        label: '"He is indisposed to see anyone. He is thinking"'
        do: legend += 1; cheek += 1
        text: Dona Amélia gives him Room Four, and has straw put down in the street.

  - id: set_out
    title: Put on my hat
    pile: roads
    sticky: true
    text: "{days_left} days left, and £{purse}. My nerve is {level(nerve)}, and the talk in town is {level(talk)}."
    choices:
      - id: hotel
        label: To the Hotel Universo
        when: place != hotel
        do: place = hotel
        text: >
          {one of: I remember to glance up anxiously at his window. | Nine rooms, and a smell of coriander. | The parrot
          in the hall has learned his cough.}
      - id: harbour
        label: To the harbour
        when: place != harbour
        do: place = harbour
        text: >
          {one of: Black sand, blue boats, and the Customs shed. | Down two hundred steps, behind a man wearing a tuna.
          | The parade ground has a bandstand, a cannon and{if camp_on_ridge: , where my camp was, a goat |, in one
          corner, Science}.}
      - id: station
        label: To the cable station
        when: place != station
        do: place = station
        text: >
          {one of: A tin house on the point, where the world comes ashore in a pipe. | I can hear it ticking from the
          gate. | The Company has sent out a lawn, and expects it to be kept alive.} {if cole == 0: The clerk, Mr Cole,
          puts on his jacket.}
      - id: convent
        label: To the convent
        when: place != convent
        do: place = convent
        text: >
          {one of: Built for ninety nuns, and holding five. | I ring, and in time an eye comes. | The Republic abolished
          it last autumn, but the letter has not been opened.} {if not played(ledgers): On the tower a nun is writing
          down the sky.}
      - id: ridge
        label: To the ridge
        when: place != ridge
        needs: knows_path       # shown but locked, so the player knows that there is somewhere to earn
        do: place = ridge
        text: >
          {one of: An hour of laurels, an hour of wet wool, and then my head comes out into the sun. | Four thousand
          feet. The cloud lies below like a made bed. | Up, until the church bells sound like cutlery.}
