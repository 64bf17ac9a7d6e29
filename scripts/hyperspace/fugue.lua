---@type Procedure
return {
  about = "Roll with each action of someone in a temporal fugue, to see whether they split in two.",
  inputs = { { name = "who", type = "text", default = "The sufferer" } },
  run = function(input)
    local fugue = data.fatigue.fugue
    if dice.roll(fugue.dice, "fugue") < fugue.splits_on then
      return { split = false, rounds = 0 }
    end
    local rounds = dice.roll(fugue.rounds, "rounds")
    log.note("%s splits in two, and each acts alone for %d %s.", input.who, rounds, rounds == 1 and "round" or "rounds")
    return { split = true, rounds = rounds, survivor = dice.pick({ "the first", "the second" }, "survivor") }
  end,
}
