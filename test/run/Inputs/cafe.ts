agent Cafe {
  fallback "Pardon?"
  entity Drink { "tea", "coffee" | "espresso" }

  intent Order {
    required drink: Drink ask "Tea or coffee?"
    says "One {drink}, please", "I am thirsty"
    reply "One {drink}. Anything else?"
  }
  intent Done { says "No, thanks" reply "Enjoy!" }
  intent Hours { says "hours" reply "From nine." }
  intent Wifi { says "wifi" reply "Ask at the bar." }
  intent Weather { says "weather" reply unknown "the forecast" }

  flow Main { Order Done }
  flow Questions { either { Hours } or { Wifi } or { Weather } }
}

test Smoke { tags smoke user "wifi" bot contains "bar" }
