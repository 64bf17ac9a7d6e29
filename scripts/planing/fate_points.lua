---@type Procedure
return {
  about = "Give the crew fate points, as for a compel, or take those spent on something else.",
  inputs = {
    { name = "change", type = "integer", about = "Such as 1 or -1.", default = 1 },
    { name = "for", type = "text", default = "fate points" },
  },
  run = function(input)
    local held = ledger.balance("fate_points")
    if held + input.change < 0 then
      run.refuse("the crew have only " .. ledger.show(held, "fate_points"), "take fewer")
    elseif input.change < 0 then
      ledger.use("fate_points", -input.change, input["for"])
    else
      ledger.stock("fate_points", input.change, input["for"])
    end
    return { held = held + input.change }
  end,
}
