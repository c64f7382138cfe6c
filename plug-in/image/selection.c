/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/selection.h"

#include "image/drawable.h"

/* The selection waits in a hidden layer's mask. A channel would be simpler, but
 * leaves GIMP 3.2's window with no layer chosen, after Undo too.
 */
DappleSelectionAside
dapple_selection_put_aside (GimpImage *image)
{
  DappleSelectionAside aside = { 0 };

  if (gimp_selection_is_empty (image))
    return aside;

  aside.chosen = gimp_image_list_selected_layers (image);
  aside.holder = gimp_layer_new (
      image, NULL, gimp_image_get_width (image), gimp_image_get_height (image),
      dapple_image_get_layer_type (image), 100.0, GIMP_LAYER_MODE_NORMAL);
  gimp_item_set_visible (GIMP_ITEM (aside.holder), FALSE);
  gimp_layer_add_mask (
      aside.holder,
      gimp_layer_create_mask (aside.holder, GIMP_ADD_MASK_SELECTION));
  gimp_image_insert_layer (image, aside.holder, NULL, 0);
  gimp_selection_none (image);

  return aside;
}

void
dapple_selection_bring_back (DappleSelectionAside *aside)
{
  GimpImage *image;

  if (! aside->holder)
    return;

  image = gimp_item_get_image (GIMP_ITEM (aside->holder));
  gimp_context_push ();
  gimp_context_set_feather (FALSE);
  gimp_image_select_item (image, GIMP_CHANNEL_OP_REPLACE,
                          GIMP_ITEM (gimp_layer_get_mask (aside->holder)));
  gimp_context_pop ();
  gimp_image_remove_layer (image, aside->holder);

  /* GIMP reverses the list that it is given. */
  gimp_image_take_selected_layers (image, g_list_reverse (aside->chosen));
}
