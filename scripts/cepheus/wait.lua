---@type Procedure
return {
  run = function(input, base)
    base(input)
    if state.stage == "in jump" and time.since(state.voyage.entered, "days", "aboard") > data.jump.last_stop_day then
      run.refuse("the ship would come out of jump space before then", "`resume` the voyage first")
    end
  end,
}
