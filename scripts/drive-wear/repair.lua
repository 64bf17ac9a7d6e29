---@type Procedure
return {
  about = "Repair hits at a port of class C or better. Unlike a field repair, this adds no wear.",
  run = function(input, base)
    local result = base(input)
    if state.grazed and (input.system or "jump_drive") == "jump_drive" then
      state.grazed = false
      log.say("The drive's superficial damage is put right.")
    end
    return result
  end,
}
